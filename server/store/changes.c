#include "server/store/changes.h"

#include <stdlib.h>

#include "protocol/messages/label.h"
#include "server/store/answer_news.h"
#include "server/store/challenges.h"
#include "server/store/change_list.h"
#include "server/store/players.h"
#include "server/store/races.h"
#include "server/store/rooms.h"
#include "server/store/rulings.h"
#include "server/store/sights.h"
#include "server/store/spent_dailies.h"
#include "server/store/wire_rooms.h"

enum {
    ENOUGH_BYTES = 256 * 1024
};

// What was made at this time may have been on its way here while its player was erased.
static bool is_erased(struct database *database, const struct digest *player, int64_t unix_ms,
                      struct ruling *erasure)
{
    return rulings_find(database, RULING_ERASURE, player->text, erasure) &&
           unix_ms <= erasure->unix_ms;
}

static void save_sight(struct database *database, const struct sight_task *sight, bool is_copied)
{
    struct ruling erasure;
    if (is_erased(database, &sight->player, sight->unix_ms, &erasure))
        spent_dailies_note(database, &erasure, sight->daily, &sight->deal);
    else
        sights_save(database, sight, is_copied);
}

static void save_challenge(struct database *database, const struct challenge *challenge,
                           bool is_copied)
{
    struct ruling erasure;
    if (!is_erased(database, &challenge->owner, challenge->made_unix_ms, &erasure))
        challenges_save(database, challenge, is_copied);
}

void changes_write(struct database *database, struct store_task *task)
{
    if (task->kind == STORE_SAVE_PLAYER) {
        players_save(database, &task->as.player);
        change_list_add(database, CHANGE_PLAYER, task->as.player.id.text,
                        task->as.player.met_unix_ms);
    } else if (task->kind == STORE_SAVE_RACE) {
        races_save(database, task->as.race);
        races_count_duel(database, task->as.race);
        change_list_add(database, CHANGE_RACE, task->as.race->id.text, task->as.race->unix_ms);
    } else if (task->kind == STORE_SAVE_SIGHT) {
        save_sight(database, &task->as.sight, false);
    } else if (task->kind == STORE_SAVE_CHALLENGE) {
        save_challenge(database, &task->as.challenge, false);
    } else if (task->kind == STORE_MARK_TOLD) {
        answer_news_mark_told(database, task);
    } else {
        const struct room_snapshot *room = &task->as.room.snapshot;
        char *key = label_key(room->name);
        rooms_save(database, room);
        change_list_add(database, CHANGE_ROOM, key, room->taken_unix_ms);
        free(key);
    }
}

static void add_and_free(struct buffer *out, enum change_kind kind, struct buffer *thing)
{
    if (thing->length > 0) {
        varint_add(out, kind);
        varint_add_counted(out, thing->bytes, thing->length);
    }
    buffer_free(thing);
}

void changes_add_room(struct buffer *out, const struct room_snapshot *room)
{
    struct buffer thing = {0};
    wire_add_room(&thing, room);
    add_and_free(out, CHANGE_ROOM, &thing);
}

// Leaves `thing` empty if it has been deleted since.
static void read_thing(struct database *database, sqlite3_stmt *row, struct buffer *thing)
{
    const char *key = database_text(row, 2);
    int kind = sqlite3_column_int(row, 1);
    if (kind == CHANGE_PLAYER) {
        struct player_task player = {.met_unix_ms = sqlite3_column_int64(row, 3)};
        database_copy_text(row, 2, player.id.text, sizeof player.id.text);
        players_find(database, &player);
        if (player.is_known)
            wire_add_player(thing, &player);
    } else if (kind == CHANGE_RACE) {
        struct race_outcome *race = races_find(database, key);
        if (race)
            wire_add_race(thing, race);
        free(race);
    } else if (kind == CHANGE_ROOM) {
        rooms_read_bytes(database, key, thing);
    } else if (kind == CHANGE_SPENT_DAILY) {
        buffer_add_text(thing, key);
    } else if (kind == CHANGE_SIGHT) {
        struct sight_task sight;
        if (sights_find_listed(database, key, &sight))
            wire_add_sight(thing, &sight);
    } else if (kind == CHANGE_CHALLENGE) {
        struct challenge challenge;
        if (challenges_find(database, key, &challenge))
            wire_add_challenge(thing, &challenge);
    } else if (kind == CHANGE_TOLD) {
        answer_news_add_mark(database, key, thing);
    } else {
        struct ruling ruling;
        if (rulings_find(database, (enum ruling_kind)(kind - CHANGE_RENAME), key, &ruling))
            wire_add_ruling(thing, &ruling);
    }
}

int64_t changes_gather(struct database *database, int64_t after, int limit, struct buffer *out)
{
    sqlite3_stmt *rows = database_query(
        database,
        "SELECT number, kind, key, unix_ms FROM changes WHERE number > ? ORDER BY number LIMIT ?",
        "id", after, limit);
    int64_t last = after;
    while (out->length < ENOUGH_BYTES && database_next(database, rows)) {
        struct buffer thing = {0};
        read_thing(database, rows, &thing);
        add_and_free(out, (enum change_kind)sqlite3_column_int(rows, 1), &thing);
        last = sqlite3_column_int64(rows, 0);
    }
    return database_end(database) ? last : after;
}

// A kind from a later release is passed over.
static void copy_thing(struct database *database, uint64_t kind, struct varint_reader *thing)
{
    if (kind == CHANGE_PLAYER) {
        struct player_task player = wire_read_player(thing);
        if (!thing->is_broken)
            players_save(database, &player);
    } else if (kind == CHANGE_RACE) {
        struct race_outcome *race = wire_read_race(thing);
        if (!thing->is_broken)
            races_save(database, race);
        free(race);
    } else if (kind == CHANGE_ROOM) {
        struct room_snapshot room = wire_read_room(thing);
        if (!thing->is_broken)
            rooms_save(database, &room);
        room_snapshot_free(&room);
    } else if (kind == CHANGE_SPENT_DAILY) {
        spent_dailies_copy(database, *thing);
    } else if (kind == CHANGE_SIGHT) {
        struct sight_task sight = wire_read_sight(thing);
        if (!thing->is_broken)
            save_sight(database, &sight, true);
    } else if (kind == CHANGE_CHALLENGE) {
        struct challenge challenge = wire_read_challenge(thing);
        if (!thing->is_broken)
            save_challenge(database, &challenge, true);
    } else if (kind == CHANGE_TOLD) {
        answer_news_copy_mark(database, *thing);
    } else if (kind <= CHANGE_ERASURE) {
        struct ruling ruling = wire_read_ruling(thing);
        if (!thing->is_broken)
            rulings_copy(database, &ruling);
    }
}

void changes_copy(struct database *database, struct varint_reader changes)
{
    while (varint_has_more(&changes)) {
        uint64_t kind = varint_read(&changes, UINT64_MAX);
        struct varint_reader thing = varint_read_counted(&changes);
        copy_thing(database, kind, &thing);
    }
}

int64_t changes_last_before(struct database *database, int64_t unix_ms)
{
    return DATABASE_RUN(database,
                        "SELECT number FROM changes WHERE unix_ms < ? ORDER BY number DESC LIMIT 1",
                        "i", unix_ms);
}
