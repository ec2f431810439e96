// Carries out rulings in the game as it stands, and holds to them whatever arrives later from the
// store or from another machine.
#pragma once

#include "server/game/hub_internal.h"
#include "server/game/player/snapshot.h"

// A ruling of this kind on the player, dated so that it counts as later than all that came before.
struct ruling moderation_draft(struct hub *hub, enum ruling_kind kind, const struct digest *player);

// Does nothing if a later ruling is known. `asker` is the session that asked to be erased, or NULL.
void moderation_enforce(struct hub *hub, const struct ruling *ruling, const struct session *asker);

// Gives a player what the store knew of them when it was asked, unless a ruling has overtaken that.
void moderation_take_stored(struct hub *hub, struct player *player,
                            const struct player_task *stored, int64_t asked_unix_ms);

// As lifecycle_arrive(), for a snapshot that may have missed a ruling.
void moderation_admit(struct hub *hub, struct link *link, const struct snapshot *snapshot);
