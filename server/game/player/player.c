#include "server/game/player/player.h"

#include <stdlib.h>
#include <string.h>

#include "common/ascii.h"
#include "server/game/base/secret.h"

struct digest player_id_of(const struct runtime *runtime, const char *key)
{
    char *folded = memory_copy_text(key);
    ascii_fold(folded);
    struct digest id = runtime->digest(folded);
    free(folded);
    return id;
}

struct player *player_find(const struct players *players, const struct digest *id)
{
    struct index_entry *entry = index_find(&players->by_id, id->text);
    return entry ? CONTAINER_OF(entry, struct player, by_id) : NULL;
}

struct player *player_with_id(struct players *players, struct digest id)
{
    struct player *player = player_find(players, &id);
    if (!player) {
        player = memory_zeroed(sizeof *player);
        player->id = id;
        index_add(&players->by_id, &player->by_id, id.text);
    }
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

void player_destroy(struct players *players, struct player *player)
{
    index_remove(&players->by_id, &player->by_id);
    free(player->name);
    free(player);
}

bool player_claim_key(struct player *player, char key[KEY_LENGTH + 1])
{
    memcpy(key, player->unclaimed_key, KEY_LENGTH + 1);
    player->unclaimed_key[0] = '\0';
    return key[0] != '\0';
}

void player_take_name(struct player *player, const char *name, int64_t named_unix_ms)
{
    if (!*name || (player->name && named_unix_ms <= player->named_unix_ms))
        return;
    free(player->name);
    player->name = memory_copy_text(name);
    player->named_unix_ms = named_unix_ms;
}
