#include "server/game/room/room_rulings.h"

#include "server/game/room/race.h"

static bool amend_entrant(const struct ruling *ruling, struct entrant *entrant)
{
    if (ruling->kind == RULING_ERASURE && digest_equal(&entrant->player, &ruling->player))
        entrant->player = (struct digest){0};
    return entrant->outcome && ruling_amend_racer(ruling, entrant->outcome);
}

bool room_rulings_apply(struct room *room, const struct ruling *ruling)
{
    bool has_changed = ruling_amend_memory(ruling, &room->memory);
    if (room->last_outcome)
        has_changed |= ruling_amend_race(ruling, room->last_outcome);
    for (int i = 0; room->race && i < room->race->count; i++)
        has_changed |= amend_entrant(ruling, &room->race->entrants[i]);
    return has_changed;
}

static void catch_up_on(struct room *room, const struct rulebook *book, const struct digest *player,
                        int64_t taken_unix_ms)
{
    const struct ruling *ruling = rulebook_find(book, RULING_ERASURE, player);
    if (!ruling || ruling->unix_ms < taken_unix_ms)
        ruling = rulebook_find(book, RULING_RENAME, player);
    if (ruling && ruling->unix_ms >= taken_unix_ms)
        room_rulings_apply(room, ruling);
}

// An erasure removes an entry, so the lists are walked from their ends.
void room_rulings_catch_up(struct room *room, const struct rulebook *book, int64_t taken_unix_ms)
{
    const struct room_memory *memory = &room->memory;
    for (int i = memory->member_count - 1; i >= 0; i--)
        catch_up_on(room, book, &memory->members[i].player, taken_unix_ms);
    for (int i = memory->match.entry_count - 1; i >= 0; i--)
        catch_up_on(room, book, &memory->match.entries[i].player, taken_unix_ms);
}
