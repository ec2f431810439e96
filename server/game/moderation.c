#include "server/game/moderation.h"

#include "server/game/base/send.h"
#include "server/game/erasure.h"
#include "server/game/lifecycle.h"
#include "server/game/records/give_up.h"
#include "server/game/room/room_rulings.h"
#include "server/game/room/room_saves.h"
#include "server/game/room/roster.h"

static int64_t later_than(int64_t unix_ms, int64_t other_unix_ms)
{
    return unix_ms > other_unix_ms ? unix_ms : other_unix_ms + 1;
}

struct ruling moderation_draft(struct hub *hub, enum ruling_kind kind, const struct digest *player)
{
    struct ruling ruling = {kind, *player, runtime_unix_ms(&hub->runtime)};
    for (enum ruling_kind other = 0; other < RULING_KIND_COUNT; other++) {
        const struct ruling *before = rulebook_find(&hub->rulebook, other, player);
        if (before)
            ruling.unix_ms = later_than(ruling.unix_ms, before->unix_ms);
    }
    const struct player *here = player_find(&hub->sessions.players, player);
    if (here)
        ruling.unix_ms = later_than(ruling.unix_ms, here->named_unix_ms);
    return ruling;
}

// The room is not reminded of the old name.
static void rename_session(struct hub *hub, struct session *session)
{
    names_give(&hub->sessions.names, &session->handle, session->player->name);
    if (session->away && !session->seat)
        names_lend(&hub->sessions.names, &session->handle);
    struct response hello = session_hello_message(session);
    hello.as.hello.renamed = true;
    send_event(&hub->runtime, session->link, hello);
    if (session->seat)
        lifecycle_tell_room_of_name(session, "A player whom the operator renamed");
}

static void rename_in_room(struct hub *hub, struct room *room, const struct ruling *rename)
{
    bool has_ghost = room->ghost && digest_equal(&room->ghost_result->player, &rename->player);
    if (has_ghost) {
        bot_rename_ghost(&hub->bots, room->ghost, rename->name);
        room_note_names(room);
    }
    if (!room_rulings_apply(room, rename) && !has_ghost)
        return;
    room_saves_note_change(room);
    roster_publish(room, NULL, NULL);
}

static void enforce_rename(struct hub *hub, const struct ruling *rename)
{
    struct room *room = NULL;
    LIST_FOREACH (room, &hub->rooms.all, in_all)
        rename_in_room(hub, room, rename);

    struct player *player = player_find(&hub->sessions.players, &rename->player);
    if (!player)
        return;
    player_take_name(player, rename->name, rename->unix_ms);
    player->is_known = true;
    struct session *session = NULL;
    LIST_FOREACH (session, &player->sessions, of_player)
        rename_session(hub, session);
}

static bool is_banned(const struct hub *hub, const struct session *session)
{
    return rulebook_bans_address(&hub->rulebook, session->address) ||
           (session->player && rulebook_bans_key(&hub->rulebook, &session->player->id));
}

static bool is_at_one_of(const struct session *session, const struct ruling *ban)
{
    for (int i = 0; i < RULING_MAX_ADDRESSES; i++)
        if (ban->addresses[i].hash && ban->addresses[i].hash == session->address)
            return true;
    return false;
}

static void enforce_ban(struct hub *hub, const struct ruling *ban)
{
    for (struct player *player = NULL;
         (player = player_find(&hub->sessions.players, &ban->player));)
        lifecycle_expel(hub, LIST_FIRST(&player->sessions));
    struct roll_entry bookmark;
    roll_begin_walk(&hub->sessions.people, &bookmark);
    for (struct session *session = NULL; (session = session_next(&bookmark));)
        if (is_at_one_of(session, ban))
            lifecycle_expel(hub, session);
}

void moderation_enforce(struct hub *hub, const struct ruling *ruling, const struct session *asker)
{
    if (!rulebook_add(&hub->rulebook, ruling))
        return;
    if (ruling->kind == RULING_RENAME)
        enforce_rename(hub, ruling);
    else if (ruling->kind == RULING_ERASURE)
        erasure_enforce(hub, ruling, asker);
    else if (!ruling->is_lifted)
        enforce_ban(hub, ruling);
}

// Whether a copy of the player, which was made at this time, shows them as before an erasure.
static bool is_erased_since(const struct ruling *erasure, int64_t copied_unix_ms, const char *name,
                            int64_t named_unix_ms)
{
    return erasure &&
           (copied_unix_ms < erasure->unix_ms || (*name && named_unix_ms <= erasure->unix_ms));
}

void moderation_take_stored(struct hub *hub, struct player *player,
                            const struct player_task *stored, int64_t asked_unix_ms)
{
    const struct ruling *erasure = rulebook_find(&hub->rulebook, RULING_ERASURE, &player->id);
    if (!is_erased_since(erasure, asked_unix_ms, stored->name, stored->named_unix_ms)) {
        player->is_known |= stored->is_known;
        player_take_name(player, stored->name, stored->named_unix_ms);
    }
    const struct ruling *rename = rulebook_find(&hub->rulebook, RULING_RENAME, &player->id);
    if (rename)
        player_take_name(player, rename->name, rename->unix_ms);
}

static void check_name(struct hub *hub, struct session *session, const struct snapshot *snapshot)
{
    const struct ruling *rename = rulebook_find(&hub->rulebook, RULING_RENAME, &snapshot->player);
    if (!rename || snapshot->named_unix_ms >= rename->unix_ms)
        return;
    player_take_name(session->player, rename->name, rename->unix_ms);
    rename_session(hub, session);
}

void moderation_admit(struct hub *hub, struct link *link, const struct snapshot *snapshot)
{
    const struct ruling *erasure = rulebook_find(&hub->rulebook, RULING_ERASURE, &snapshot->player);
    bool is_erased =
        is_erased_since(erasure, snapshot->taken_unix_ms, snapshot->name, snapshot->named_unix_ms);
    if (!link && (is_erased || rulebook_bans_key(&hub->rulebook, &snapshot->player)))
        return;
    lifecycle_arrive(hub, link, snapshot);
    if (!link)
        return;
    struct session *session = link->session;
    if (is_banned(hub, session)) {
        lifecycle_expel(hub, session);
    } else if (is_erased) {
        give_up_as_of(&hub->saves, session, erasure->unix_ms);
        erasure_make_guest(hub, session);
        send_event(&hub->runtime, link, erasure_message(session, erasure->is_by_operator));
    } else {
        check_name(hub, session, snapshot);
    }
}
