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
    const struct hub *hub = call->hub;
    struct rooms_news all = {.online = hub->online};
    all.count = public_rooms_list(&hub->public_rooms, all.rooms);
    rooms_elsewhere_add_to(&hub->rooms_elsewhere, &all, hub->runtime.now);

    struct public_room rooms[MAX_LISTED_ROOMS];
    for (size_t i = 0; i < all.count; i++) {
        const struct room_listing *room = &all.rooms[i];
        rooms[i] = (struct public_room){room->name,   room->rows,
                                        room->cols,   phase_words[room->phase],
                                        room->racers, series_fields_of(room->series)};
    }
    qsort(rooms, all.count, sizeof *rooms, compare_fullness);
    return call_reply(call, (struct response){.type = RESPONSE_ROOMS,
                                              .as.rooms = {all.online, {rooms, all.count}}});
}
