// `rooms`: who is online, and the public rooms.
#include <stdlib.h>

#include "server/game/requests/handlers.h"

static int compare_fullness(const void *one_room, const void *other_room)
{
    const struct public_room *one = one_room;
    const struct public_room *other = other_room;
    return one->racers != other->racers ? (int)(other->racers - one->racers)
                                        : strcmp(one->room, other->room);
}

bool handle_rooms(const struct call *call)
{
    struct room_listing listings[MAX_LISTED_ROOMS];
    size_t count = public_rooms_list(&call->hub->public_rooms, listings);
    int64_t online = call->hub->online;

    struct public_room rooms[MAX_LISTED_ROOMS];
    for (size_t i = 0; i < count; i++)
        rooms[i] = (struct public_room){listings[i].name, listings[i].rows, listings[i].cols,
                                        phase_words[listings[i].phase], listings[i].racers};
    qsort(rooms, count, sizeof *rooms, compare_fullness);
    return call_reply(
        call, (struct response){.type = RESPONSE_ROOMS, .as.rooms = {online, {rooms, count}}});
}
