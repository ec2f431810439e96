// The second half of `erase`. handlers.h has the first.
#pragma once

#include "server/game/hub_internal.h"

// Replies to whoever asked, if they are still there, and frees the task.
void erase_finish(struct hub *hub, struct store_task *task);
