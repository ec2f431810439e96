#include "server/game/room/tally.h"

#include "server/game/room/members.h"

// Returns NULL for someone who cannot have a key.
static struct member *enrol(struct seat *seat)
{
    struct room *room = seat->room;
    if (seat->session->bot || !runtime_has_store(room->runtime))
        return NULL;
    const struct player *player = session_player(room->rooms->sessions, seat->session);
    return members_enrol(&room->memory, &player->id, session_name(seat->session));
}

void tally_note_seat(struct seat *seat)
{
    const struct room_memory *memory = &seat->room->memory;
    const struct player *player = seat->session->player;
    bool is_member = room_memory_is_kept(memory) || memory->is_locked ||
                     (player && members_find(memory, &player->id));
    const struct member *member = is_member ? enrol(seat) : NULL;
    if (seat->session->player)
        seat->wins = member ? member->wins : 0;
}

void tally_enrol_all(struct room *room)
{
    struct seat *seat = NULL;
    TAILQ_FOREACH (seat, &room->seats, in_room)
        enrol(seat);
}

void tally_share_wins(const struct seat *seat)
{
    struct session *session = NULL;
    LIST_FOREACH (session, &seat->session->player->sessions, of_player)
        if (room_of(session) == seat->room)
            session->seat->wins = seat->wins;
}

void tally_add_win(struct seat *seat)
{
    struct member *member = enrol(seat);
    seat->wins++;
    if (member) {
        member->wins = seat->wins;
        tally_share_wins(seat);
    }
}

void tally_add_absent_win(struct room *room, struct racer_outcome *winner)
{
    winner->wins++;
    if (!winner->player.text[0])
        return;
    members_enrol(&room->memory, &winner->player, winner->name)->wins = winner->wins;
    struct seat *seat = NULL;
    TAILQ_FOREACH (seat, &room->seats, in_room)
        if (seat->session->player && digest_equal(&seat->session->player->id, &winner->player))
            seat->wins = winner->wins;
}

void tally_reset(struct room *room)
{
    struct seat *seat = NULL;
    TAILQ_FOREACH (seat, &room->seats, in_room)
        seat->wins = 0;
    for (int i = 0; i < room->memory.member_count; i++)
        room->memory.members[i].wins = 0;
    for (int i = 0; room->last_outcome && i < room->last_outcome->count; i++)
        room->last_outcome->racers[i].wins = 0;
}
