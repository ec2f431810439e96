#include "server/game/bot.h"

#include <stdlib.h>

#include "common/rng.h"
#include "protocol/messages/label.h"
#include "server/game/names.h"
#include "server/game/session.h"
#include "server/game/world.h"

enum {
    FIRST_LOOK_MS = 400
};

struct skill {
    double tps;
    enum solver_effort effort;
};

static const struct skill levels[BOT_LEVEL_COUNT] = {
    [BOT_BEGINNER] = {1.5, SOLVER_PLAIN},
    [BOT_EXPERT] = {5, SOLVER_PLAIN},
    [BOT_CHAMPION] = {10, SOLVER_QUICK},
};

struct bot {
    struct session *session;
    struct skill skill;
    struct rng rng;
    struct result replayed; // a ghost's; all zero otherwise
    double moves_at;        // with its fraction, which matters at high speeds
    struct alarm alarm;
    TAILQ_ENTRY(bot) by_age;
};

// A room can outlast its people's connections by a day, and must not keep bots from those present.
static struct session *find_unattended(const struct hub *hub)
{
    const struct bot *bot = NULL;
    TAILQ_FOREACH (bot, &hub->bots_by_age, by_age)
        if (!room_host(bot->session->seat.room)->link)
            return bot->session;
    return NULL;
}

bool bot_check_space(const struct hub *hub, const struct room *room, struct problem *problem)
{
    if (room && room->bots >= ROOM_MAX_BOTS)
        return REFUSE(problem, ERROR_BUSY, "A room takes %d bots. Kick one first.", ROOM_MAX_BOTS);
    return hub->bots < MAX_BOTS || find_unattended(hub) ||
           REFUSE(problem, ERROR_BUSY, "Every bot is in use. Try again later.");
}

static struct bot *seat_bot(struct hub *hub, struct room *room, const char *name)
{
    struct session *spare = hub->bots < MAX_BOTS ? NULL : find_unattended(hub);
    if (spare)
        session_destroy(hub, spare);

    struct session *session = memory_zeroed(sizeof *session);
    struct bot *bot = session->bot = memory_zeroed(sizeof *bot);
    bot->session = session;
    hub->host.random(hub->host.context, &bot->rng, sizeof bot->rng);
    hub->bots++;
    TAILQ_INSERT_TAIL(&hub->bots_by_age, bot, by_age);
    names_give(hub, session, name);
    room_enter(room, session, false);
    session->seat.is_ready = true;
    return bot;
}

struct session *bot_create(struct hub *hub, struct room *room, const struct bot_request *request)
{
    enum bot_level level = BOT_BEGINNER;
    while (request->level && strcmp(request->level, bot_level_words[level]) != 0)
        level++;

    struct short_text name = request->tps > 0 ? short_text("%.4g-tps-bot", request->tps)
                                              : short_text("%s-bot", bot_level_words[level]);
    struct bot *bot = seat_bot(hub, room, name.text);
    bot->skill = request->tps > 0 ? (struct skill){request->tps, SOLVER_QUICK} : levels[level];
    return bot->session;
}

void bot_seat_ghost(struct hub *hub, struct room *room, const struct result *result)
{
    static const char suffix[] = "-ghost";
    struct session *before = room->ghost;
    if (before) {
        room_unseat(hub, before);
        session_destroy(hub, before);
    }
    size_t stem = label_fit_characters(result->name, NAME_MAX_CHARACTERS - strlen(suffix));
    struct bot *bot =
        seat_bot(hub, room, short_text("%.*s%s", (int)stem, result->name, suffix).text);
    bot->replayed = result_clone(result);
    room->ghost = bot->session;
}

const struct result *bot_ghost_result(const struct session *ghost)
{
    return &ghost->bot->replayed;
}

// Bursts of quick moves, and now and then a pause to look. The mean is one move's time.
static double next_gap_ms(struct bot *bot)
{
    bool pauses = rng_below(&bot->rng, 100) < 8;
    int hundredths = pauses ? 300 + rng_below(&bot->rng, 201) : 40 + rng_below(&bot->rng, 69);
    return hundredths * 10 / bot->skill.tps;
}

static void on_move_due(struct alarm *alarm, void *context);

static void schedule_move(struct hub *hub, struct bot *bot)
{
    const struct attempt *attempt = bot->session->attempt;
    if (attempt_is_over(attempt))
        return;
    if (bot->replayed.history)
        bot->moves_at = (double)(attempt->dealt_at + bot->replayed.history[attempt->moves].ms);
    else
        bot->moves_at += next_gap_ms(bot);
    alarm_set(&hub->alarms, &bot->alarm, (int64_t)bot->moves_at, on_move_due, hub);
}

static void on_move_due(struct alarm *alarm, void *context)
{
    struct bot *bot = CONTAINER_OF(alarm, struct bot, alarm);
    const struct attempt *attempt = bot->session->attempt;
    if (attempt_is_over(attempt) || (!bot->replayed.history && attempt->plan.length == 0))
        return;
    enum direction direction = bot->replayed.history
                                   ? bot->replayed.history[attempt->moves].direction
                                   : attempt_planned_move(attempt);
    struct move_request move = {.dir = direction_words[direction]};
    hub_dispatch(context, bot->session, &(struct request){.type = REQUEST_MOVE, .as.move = move});
    schedule_move(context, bot);
}

static void on_planned(struct hub *hub, struct session *session, const struct errand *errand)
{
    struct bot *bot = session->bot;
    attempt_keep_plan(session->attempt, &errand->job.solution.path);
    if (bot->moves_at < (double)hub->now)
        bot->moves_at = (double)hub->now;
    schedule_move(hub, bot);
}

void bot_go(struct hub *hub, struct session *session)
{
    struct bot *bot = session->bot;
    alarm_cancel(&hub->alarms, &bot->alarm);
    bot->moves_at = (double)(hub->now + FIRST_LOOK_MS);
    if (bot->replayed.history)
        schedule_move(hub, bot);
    else
        errand_begin(hub, session, ERRAND_BOT, session->attempt->board, bot->skill.effort,
                     on_planned);
}

void bot_release(struct hub *hub, struct session *session)
{
    if (!session->bot)
        return;
    alarm_cancel(&hub->alarms, &session->bot->alarm);
    result_free(&session->bot->replayed);
    TAILQ_REMOVE(&hub->bots_by_age, session->bot, by_age);
    free(session->bot);
    session->bot = NULL;
    hub->bots--;
}
