// Tells everyone who is connected what the operator has to say. A few hundred are told at a time,
// so that a crowd does not hold up the loop.
#pragma once

#include <sys/queue.h>

#include "server/game/player/session.h"

struct announcements {
    struct sessions *sessions;
    LIST_HEAD(, announcement) under_way;
};

// Copies the text.
void announcements_add(struct announcements *announcements, struct announcement_response message);
// Tells at once all who have yet to hear.
void announcements_finish(struct announcements *announcements);

// What players are told of a drain.
struct announcement_response announcement_of_drain(void);
