#include "server/game/records/ruling.h"

#include <stdio.h>

static void set_name(char name[NAME_MAX_BYTES + 1], const char *text)
{
    snprintf(name, NAME_MAX_BYTES + 1, "%.*s", NAME_MAX_BYTES, text);
}

static bool is_about(const struct ruling *ruling, const struct digest *player)
{
    return digest_equal(&ruling->player, player);
}

bool ruling_covers(const struct ruling *ruling, const struct result_id *id)
{
    return strcmp(id->text, result_id_after(ruling->unix_ms).text) < 0;
}

// An erased racer leaves a nameless row, so that the others' places still make sense.
bool ruling_amend_racer(const struct ruling *ruling, struct racer_outcome *racer)
{
    bool is_ghost = is_about(ruling, &racer->ghost_of);
    if (!is_ghost && !is_about(ruling, &racer->player))
        return false;
    if (ruling->kind == RULING_ERASURE) {
        racer->player = racer->ghost_of = (struct digest){0};
        racer->result = (struct result_id){0};
        set_name(racer->name, ERASED_NAME);
    } else {
        set_name(racer->name, is_ghost ? ghost_name(ruling->name).text : ruling->name);
    }
    memcpy(racer->handle, racer->name, sizeof racer->handle);
    return true;
}

bool ruling_amend_race(const struct ruling *ruling, struct race_outcome *race)
{
    bool has_changed = false;
    for (int i = 0; i < race->count; i++)
        has_changed |= ruling_amend_racer(ruling, &race->racers[i]);
    return has_changed;
}

static bool erase_digest(const struct ruling *ruling, struct digest *player)
{
    if (ruling->kind != RULING_ERASURE || !is_about(ruling, player))
        return false;
    *player = (struct digest){0};
    return true;
}

static bool amend_match(const struct ruling *ruling, struct match *match)
{
    struct match_entry *entry = match_find(match, &ruling->player);
    if (entry && ruling->kind == RULING_RENAME) {
        set_name(entry->name, ruling->name);
        set_name(entry->handle, ruling->name);
    } else {
        match_remove(match, &ruling->player);
    }
    return entry != NULL;
}

bool ruling_amend_memory(const struct ruling *ruling, struct room_memory *memory)
{
    bool has_changed = erase_digest(ruling, &memory->owner);
    has_changed |= erase_digest(ruling, &memory->last_winner);
    has_changed |= amend_match(ruling, &memory->match);
    for (int i = 0; i < memory->member_count; i++) {
        struct member *member = &memory->members[i];
        if (!is_about(ruling, &member->player))
            continue;
        if (ruling->kind == RULING_RENAME)
            set_name(member->name, ruling->name);
        else
            memmove(member, member + 1, (size_t)(--memory->member_count - i) * sizeof *member);
        return true;
    }
    return has_changed;
}

static bool amend_seats(const struct ruling *ruling, struct room_snapshot *room, bool has_ghost)
{
    bool has_changed = false;
    int kept = 0;
    for (int i = 0; i < room->seat_count; i++) {
        struct seat_snapshot seat = room->seats[i];
        bool is_theirs = seat.is_ghost ? has_ghost : is_about(ruling, &seat.player);
        if (is_theirs) {
            set_name(seat.name, seat.is_ghost ? ghost_name(ruling->name).text : ruling->name);
            memcpy(seat.handle, seat.name, sizeof seat.handle);
        }
        if (!is_theirs || ruling->kind == RULING_RENAME)
            room->seats[kept++] = seat;
        has_changed |= is_theirs;
    }
    room->seat_count = kept;
    return has_changed;
}

bool ruling_amend_room(const struct ruling *ruling, struct room_snapshot *room)
{
    bool has_ghost = is_about(ruling, &room->ghost_result.player);
    if (has_ghost && ruling->kind == RULING_ERASURE)
        result_free(&room->ghost_result);
    else if (has_ghost)
        set_name(room->ghost_result.name, ruling->name);

    bool has_changed = amend_seats(ruling, room, has_ghost);
    has_changed |= ruling_amend_memory(ruling, &room->memory);
    if (!room_memory_is_stored(&room->memory) && room->seat_count == 0)
        room->has_ended = true;
    return has_changed;
}
