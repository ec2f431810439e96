#include "server/game/identity.h"

#include <stdlib.h>

#include "common/ascii.h"
#include "server/game/secret.h"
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

void identity_adopt(struct hub *hub, struct identity *identity, const char *key)
{
    if (!hub->services.store.start)
        return;
    char *folded = memory_copy_text(key);
    ascii_fold(folded);
    identity_free(identity);
    identity->player = hub->services.store.digest(folded);
    free(folded);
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
