// What is stored of a token when its session is saved for a restart.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/short_text.h"
#include "server/game/hub_cluster.h"
#include "server/game/hub_internal.h"
#include "tests/scenarios/stage.h"

static void note_token(void *stored, const struct snapshot *snapshot)
{
    *(struct short_text *)stored = short_text("%.*s", (int)sizeof snapshot->token, snapshot->token);
}

static void assert_stored_as_digest(struct stage *stage, const char *token)
{
    struct hub *hub = stage->machines[0].hub;
    struct short_text stored = {0};
    hub_save_sessions(hub, note_token, &stored, stage->now);
    assert_string_equal(stored.text, hub->runtime.digest(token).text);
}

static void only_the_digest_is_stored_however_often_the_server_restarts(void **state)
{
    (void)state;
    struct stage *stage = stage_create(1);
    struct actor *ada = stage_actor(stage, "ada");
    stage_connect(stage, ada);
    stage_send(stage, ada, "new");
    struct short_text token = short_text("%s", session_token(ada->endpoint.link.session));

    stage_restart(stage, false);
    assert_stored_as_digest(stage, token.text);
    // A cluster looks a token up before it resumes the session, and may stop in between.
    assert_true(hub_claim_token(stage->machines[0].hub, token.text, NULL));
    assert_stored_as_digest(stage, token.text);

    stage_restart(stage, false);
    stage_connect(stage, ada);
    stage_send(stage, ada, short_text("resume %s", token.text).text);
    stage_drop(stage, ada);
    assert_stored_as_digest(stage, token.text);
    stage_destroy(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_digest_is_stored_however_often_the_server_restarts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
