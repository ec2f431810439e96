// The latest word from each other machine of a cluster on its public rooms and who is online.
#pragma once

#include "common/layout.h"
#include "server/game/base/room_listing.h"

enum {
    MAX_MACHINES_HEARD = 100
};

// A zeroed one has heard nothing.
struct rooms_elsewhere {
    struct heard_rooms *machines[MAX_MACHINES_HEARD];
    size_t count;
};

void rooms_elsewhere_hear(struct rooms_elsewhere *elsewhere, const struct rooms_news *news,
                          int64_t now);
void rooms_elsewhere_free(struct rooms_elsewhere *elsewhere);

// Adds the other machines' players and rooms to `total`. Where there are too many rooms, those of
// the earliest rounds stay.
void rooms_elsewhere_add_to(const struct rooms_elsewhere *elsewhere, struct rooms_news *total,
                            int64_t now);

// The machine where someone should look for any room of this size, which may be `here`. They sit
// in the room `seated_in`, which is empty if they do not.
const struct rooms_news *rooms_elsewhere_choose(const struct rooms_elsewhere *elsewhere,
                                                const struct rooms_news *here, struct shape size,
                                                const char *seated_in, int64_t now);
