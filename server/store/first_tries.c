#include "server/store/first_tries.h"

#include "server/store/attempts.h"
#include "server/store/players.h"
#include "server/store/sights.h"
#include "server/store/spent_dailies.h"

struct first_try first_tries_read(struct database *database, const struct digest *player,
                                  const struct deal *deal, const char *daily, int64_t now_unix_ms)
{
    if (attempts_time_after(database, players_number(database, player), deal) ||
        spent_dailies_has(database, player, daily, deal))
        return (struct first_try){.is_spent = true};
    return sights_find(database, player, deal, now_unix_ms);
}
