#include "server/game/records/room_snapshot.h"

#include <stdlib.h>

static void *copy_list(const void *items, int count, size_t size)
{
    return count > 0 ? memory_copy(items, (size_t)count * size) : NULL;
}

struct room_memory room_memory_clone(const struct room_memory *memory)
{
    struct room_memory clone = *memory;
    clone.members = copy_list(memory->members, memory->member_count, sizeof *memory->members);
    clone.bans = copy_list(memory->bans, memory->ban_count, sizeof *memory->bans);
    clone.match.entries =
        copy_list(memory->match.entries, memory->match.entry_count, sizeof *memory->match.entries);
    return clone;
}

void room_memory_free(struct room_memory *memory)
{
    free(memory->members);
    free(memory->bans);
    free(memory->match.entries);
    *memory = (struct room_memory){0};
}

void room_snapshot_free(struct room_snapshot *snapshot)
{
    room_memory_free(&snapshot->memory);
    free(snapshot->seats);
    result_free(&snapshot->ghost_result);
    *snapshot = (struct room_snapshot){0};
}
