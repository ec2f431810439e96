#include "server/game/player/player.h"

#include <stdlib.h>
#include <string.h>

#include "common/ascii.h"
#include "server/game/base/secret.h"

struct player *player_with_id(struct players *players, struct digest id)
{
    struct index_entry *entry = index_find(&players->by_id, id.text);
    struct player *player =
        entry ? CONTAINER_OF(entry, struct player, by_id) : memory_zeroed(sizeof *player);
    if (!entry) {
        player->id = id;
        index_add(&players->by_id, &player->by_id, id.text);
    }
    player->sessions++;
    return player;
}

struct player *player_with_key(struct players *players, const struct runtime *runtime,
                               const char *key)
{
    char *folded = memory_copy_text(key);
    ascii_fold(folded);
    struct player *player = player_with_id(players, runtime->digest(folded));
    free(folded);
    player->unclaimed_key[0] = '\0';
    return player;
}

struct player *player_with_new_key(struct players *players, struct runtime *runtime)
{
    char key[KEY_LENGTH + 1];
    secret_code(runtime, key, KEY_LENGTH);
    struct player *player = player_with_id(players, runtime->digest(key));
    memcpy(player->unclaimed_key, key, sizeof key);
    return player;
}

void player_release(struct players *players, struct player *player)
{
    if (!player || --player->sessions > 0)
        return;
    index_remove(&players->by_id, &player->by_id);
    free(player);
}

bool player_claim_key(struct player *player, char key[KEY_LENGTH + 1])
{
    memcpy(key, player->unclaimed_key, KEY_LENGTH + 1);
    player->unclaimed_key[0] = '\0';
    return key[0] != '\0';
}
