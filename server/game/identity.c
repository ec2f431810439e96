#include "server/game/identity.h"

#include <stdlib.h>

#include "common/ascii.h"
#include "server/game/secret.h"
#include "server/game/session.h"
#include "server/game/world.h"

struct digest identity_player(struct hub *hub, struct identity *identity)
{
    if (!identity->player.text[0]) {
        identity->unclaimed_key = memory_zeroed(KEY_LENGTH + 1);
        secret_code(hub, identity->unclaimed_key, KEY_LENGTH);
        identity->player = hub->services.store.digest(identity->unclaimed_key);
    }
    return identity->player;
}

void identity_adopt(struct hub *hub, struct session *session, const char *key)
{
    if (!hub->services.store.start)
        return;
    char *folded = memory_copy_text(key);
    ascii_fold(folded);
    struct digest player = hub->services.store.digest(folded);
    free(folded);

    struct identity *identity = &session->identity;
    struct attempt *attempt = session->attempt;
    if (attempt && identity->player.text[0] && strcmp(identity->player.text, player.text) != 0) {
        keeping_give_up(hub, session);
        if (attempt->is_filed)
            attempt->origin = UNRANKED_REPEAT;
    }
    identity_free(identity);
    identity->player = player;
}

bool identity_hand_over(struct hub *hub, struct identity *identity, char key[KEY_LENGTH + 1])
{
    if (hub->services.store.start)
        identity_player(hub, identity);
    if (!identity->unclaimed_key)
        return false;
    memcpy(key, identity->unclaimed_key, KEY_LENGTH + 1);
    identity_free(identity);
    return true;
}

void identity_free(struct identity *identity)
{
    free(identity->unclaimed_key);
    identity->unclaimed_key = NULL;
}
