// Erasing the player: asking for it, learning whether it was done, and starting again after it.
#pragma once

#include "client/state/model.h"

// False, with a notice, when we are offline.
bool erasure_ask(struct model *model);

// Call this first on each new link. If a drop swallowed the reply, it asks whether the key is gone.
void erasure_check(struct model *model);

// True for `erased`, and for any other reply to the two requests above.
bool erasure_receive(struct model *model, const struct response *response, int64_t now);
