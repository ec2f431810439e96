#include "server/game/progress.h"

#include "server/game/standings.h"
#include "server/game/world.h"

enum {
    MAX_LEADERS = 10,
    PODIUM = 3,
    MIN_INTERVAL_MS = 100,
    // Large boards go out less often: about 40 KB a second at most.
    CELLS_A_MS = 10,
};

static int count_leaders(const struct race *race)
{
    return race->count < MAX_LEADERS ? race->count : MAX_LEADERS;
}

static void on_progress_due(struct alarm *alarm, void *context)
{
    struct hub *hub = context;
    struct race *race = CONTAINER_OF(alarm, struct race, progress_alarm);
    struct ranked ranking[ROOM_MAX_RACERS];
    standings_rank(race, ranking);

    // Finishers past the podium make way for those who are still moving.
    int passed_over = race->finished - PODIUM;
    if (passed_over > race->count - count_leaders(race))
        passed_over = race->count - count_leaders(race);

    struct progress_player leaders[MAX_LEADERS];
    for (int i = 0; i < count_leaders(race); i++) {
        const struct ranked *shown = &ranking[i >= PODIUM && passed_over > 0 ? i + passed_over : i];
        leaders[i] = (struct progress_player){.player = shown->standing.player,
                                              .tiles = tiles_of(shown->board),
                                              .moves = shown->standing.moves,
                                              .percent = shown->standing.percent};
    }

    struct response progress = {
        .type = RESPONSE_PROGRESS,
        .as.progress = {.players = {leaders, (size_t)count_leaders(race)},
                        .elapsed_ms = hub->now - race->go_at},
    };
    room_broadcast_to_programs(hub, race->room, &progress, DELIVERY_SNAPSHOT);
    race->room->progress_sent_at = hub->now;
}

void progress_schedule(struct hub *hub, struct room *room)
{
    struct race *race = room->race;
    if (alarm_is_set(&race->progress_alarm))
        return;
    int interval_ms = count_leaders(race) * board_cells(race->start) / CELLS_A_MS;
    if (interval_ms < MIN_INTERVAL_MS)
        interval_ms = MIN_INTERVAL_MS;
    alarm_set(&hub->alarms, &race->progress_alarm, room->progress_sent_at + interval_ms,
              on_progress_due, hub);
}
