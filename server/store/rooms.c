#include "server/store/rooms.h"

#include <stdlib.h>

#include "protocol/messages/label.h"
#include "server/store/change_list.h"
#include "server/store/players.h"
#include "server/store/races.h"
#include "server/store/rulings.h"
#include "server/store/wire_rooms.h"

static void note_player(struct database *database, const char *key, const struct digest *player)
{
    if (player->text[0])
        DATABASE_RUN(database, "INSERT OR IGNORE INTO room_players VALUES (?, ?)", "tt", key,
                     player->text);
}

// `bytes` is the snapshot, in which a digest stands as plain text.
static void note_players(struct database *database, const char *key,
                         const struct room_snapshot *snapshot, const struct buffer *bytes)
{
    DATABASE_RUN(database,
                 "DELETE FROM room_players WHERE room = ? AND NOT instr(?, CAST(digest AS BLOB))",
                 "tb", key, bytes);
    if (snapshot->has_ended)
        return;
    note_player(database, key, &snapshot->memory.owner);
    note_player(database, key, &snapshot->memory.last_winner);
    note_player(database, key, &snapshot->ghost_result.player);
    for (int i = 0; i < snapshot->memory.member_count; i++)
        note_player(database, key, &snapshot->memory.members[i].player);
    for (int i = 0; i < snapshot->memory.match.entry_count; i++)
        note_player(database, key, &snapshot->memory.match.entries[i].player);
    for (int i = 0; i < snapshot->seat_count; i++)
        note_player(database, key, &snapshot->seats[i].player);
}

// An amended snapshot keeps its time, so one of the same time replaces the one that is there.
static void write_room(struct database *database, const char *key,
                       const struct room_snapshot *snapshot)
{
    struct buffer bytes = {0};
    wire_add_room(&bytes, snapshot);
    if (DATABASE_RUN(database,
                     "INSERT INTO rooms VALUES (?1, nullif(?2, ''), ?3, ?4, ?5, ?6)"
                     " ON CONFLICT (key) DO UPDATE SET owner = excluded.owner, taken_ms = ?3,"
                     " expires_ms = ?4, has_seats = ?5, snapshot = ?6 WHERE taken_ms <= ?3"
                     " RETURNING 1",
                     "ttiidb", key, snapshot->memory.owner.text, snapshot->taken_unix_ms,
                     snapshot->expires_unix_ms, snapshot->seat_count > 0, &bytes))
        note_players(database, key, snapshot, &bytes);
    buffer_free(&bytes);
}

void rooms_amend(struct database *database, const char *key, const struct ruling *ruling)
{
    struct buffer bytes = {0};
    rooms_read_bytes(database, key, &bytes);
    struct varint_reader reader = varint_reader_of(&bytes);
    struct room_snapshot snapshot = wire_read_room(&reader);
    if (!reader.is_broken && ruling_amend_room(ruling, &snapshot)) {
        write_room(database, key, &snapshot);
        change_list_add(database, CHANGE_ROOM, key, ruling->unix_ms);
    }
    room_snapshot_free(&snapshot);
    buffer_free(&bytes);
}

// The snapshot may have been on its way here while someone in it was renamed or erased.
static void apply_later_rulings(struct database *database, const char *key, int64_t taken_unix_ms)
{
    for (int64_t after = 0;;) {
        sqlite3_stmt *row = database_query(
            database,
            "SELECT number, ruling FROM room_players CROSS JOIN rulings USING (digest)"
            " WHERE room = ? AND kind != ? AND unix_ms >= ? AND +number > ? ORDER BY +number",
            "tdii", key, RULING_BAN, taken_unix_ms, after);
        struct ruling ruling;
        if (!database_next(database, row) || !rulings_read(row, 1, &ruling))
            return;
        after = sqlite3_column_int64(row, 0);
        rooms_amend(database, key, &ruling);
    }
}

void rooms_save(struct database *database, const struct room_snapshot *snapshot)
{
    char *key = label_key(snapshot->name);
    write_room(database, key, snapshot);
    apply_later_rulings(database, key, snapshot->taken_unix_ms);
    free(key);
    // Each write clears a few rooms whose time is up, so that none takes long.
    DATABASE_RUN(
        database,
        "DELETE FROM rooms WHERE key IN (SELECT key FROM rooms WHERE expires_ms < ? LIMIT 4)", "i",
        snapshot->taken_unix_ms);
}

void rooms_read_bytes(struct database *database, const char *key, struct buffer *out)
{
    sqlite3_stmt *row =
        database_query(database, "SELECT snapshot FROM rooms WHERE key = ?", "t", key);
    if (database_next(database, row)) {
        struct varint_reader bytes = database_blob(row, 0);
        buffer_add(out, bytes.bytes, bytes.length);
    }
}

// A snapshot that is damaged counts as no room.
static void read_room(struct database *database, struct varint_reader reader,
                      struct room_task *room)
{
    room->snapshot = wire_read_room(&reader);
    if (reader.is_broken) {
        room_snapshot_free(&room->snapshot);
        return;
    }
    struct room_memory *memory = &room->snapshot.memory;
    for (int i = 0; i < memory->member_count; i++)
        players_read_name(database, &memory->members[i].player, memory->members[i].name);
    room->last_outcome = races_last_of_room(database, &memory->id);
}

void rooms_find(struct database *database, struct room_task *room)
{
    char *key = label_key(room->name);
    struct buffer bytes = {0};
    rooms_read_bytes(database, key, &bytes);
    if (bytes.length > 0)
        read_room(database, varint_reader_of(&bytes), room);
    buffer_free(&bytes);
    free(key);
}

void rooms_count_kept(struct database *database, struct store_task *task)
{
    task->as.kept.by_asker =
        DATABASE_RUN(database, "SELECT count(*) FROM rooms WHERE owner = ? AND expires_ms > ?",
                     "ti", task->asker.text, task->asked_unix_ms);
    task->as.kept.in_all =
        DATABASE_RUN(database, "SELECT count(*) FROM rooms WHERE owner NOT NULL AND expires_ms > ?",
                     "i", task->asked_unix_ms);
}

bool rooms_reopen_all(struct database *database, struct hub *hub, int64_t now)
{
    sqlite3_stmt *rows = database_query(database, "SELECT snapshot FROM rooms WHERE has_seats", "");
    while (database_next(database, rows)) {
        struct store_task task = {.kind = STORE_FIND_ROOM};
        read_room(database, database_blob(rows, 0), &task.as.room);
        if (task.as.room.snapshot.seat_count > 0)
            hub_reopen_room(hub, &task.as.room, now);
        store_task_free(&task);
    }
    return database_end(database);
}
