// `erase`, by which players erase themselves. The reply waits until the store has done its part.
#include "server/game/requests/erase.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/game/erasure.h"
#include "server/game/moderation.h"
#include "server/game/requests/handlers.h"

enum {
    MAX_ERASURES_UNDER_WAY = 1024
};

struct asked_erasure {
    struct store_task task;
    char token[TOKEN_MAX_LENGTH + 1]; // The session may be gone before the store is done.
};

static const struct problem not_written = {
    ERROR_BUSY, "You are now a guest, but your records cannot be erased just now. Give your key "
                "again later, and erase once more."};

static bool check_may_erase(const struct call *call)
{
    if (!call->request->as.erase.confirm)
        return REFUSE(call->problem, ERROR_NOT_ALLOWED,
                      "This erases your name, solves, bests, races and seats, and your rooms are "
                      "no longer kept. You forfeit any race that you are in. It cannot be undone. "
                      "To go ahead, send: erase confirm");
    if (call->hub->erasures_under_way >= MAX_ERASURES_UNDER_WAY)
        return REFUSE(call->problem, ERROR_BUSY, "The records are busy. Ask again in a moment.");
    return budget_spend(&call->hub->erasure_budget, call->session->address, 1) ||
           REFUSE(call->problem, ERROR_RATE_LIMITED,
                  "Your address has erased too many players just now. Try again in an hour.");
}

bool handle_erase(const struct call *call)
{
    struct hub *hub = call->hub;
    struct session *session = call->session;
    if (!check_may_erase(call))
        return false;
    if (!runtime_has_store(&hub->runtime)) {
        erasure_make_guest(hub, session);
        return call_reply(call, erasure_message(session, false));
    }

    struct asked_erasure *asked = memory_zeroed(sizeof *asked);
    const struct player *player = session_player(&hub->sessions, session);
    asked->task = (struct store_task){
        .kind = STORE_ERASE, .as.erasure = moderation_draft(hub, RULING_ERASURE, &player->id)};
    snprintf(asked->token, sizeof asked->token, "%.*s", TOKEN_MAX_LENGTH, session_token(session));
    moderation_enforce(hub, &asked->task.as.erasure, session);
    session_owe_reply(session, call->request);
    hub->erasures_under_way++;
    hub->saves.store.start(hub->saves.store.context, &asked->task);
    return true;
}

void erase_finish(struct hub *hub, struct store_task *task)
{
    struct asked_erasure *asked = CONTAINER_OF(task, struct asked_erasure, task);
    struct session *session = session_with_token(&hub->sessions, asked->token);
    if (session && session->owed_reply && session->owed_reply->request.type == REQUEST_ERASE) {
        struct owed_reply *owed = session_take_owed_reply(session);
        call_reply(&(struct call){hub, session, owed->request.id},
                   task->has_failed ? response_error(&not_written, owed->request.id)
                                    : erasure_message(session, false));
        owed_reply_free(owed);
    }
    hub->erasures_under_way--;
    free(asked);
}
