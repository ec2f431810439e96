#include "server/game/room/bot.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/rng.h"
#include "common/short_text.h"

enum {
    FIRST_LOOK_MS = 400,
    // A program's solve may have all its moves at one instant. Its ghost makes them in bursts.
    BURST_MOVES = 100,
    BURST_REST_MS = 10,
    // A ghost holds a copy of its solve, so it counts as one more bot for each so many moves.
    MOVES_A_BOT = 65536,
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
    struct result replayed; // It is all zero unless the bot is a ghost.
    double moves_at;        // The fraction of a millisecond matters at high speeds.
    struct alarm alarm;
    struct portion portion;
    TAILQ_ENTRY(bot) by_age;
};

static bool is_unattended(const struct bot *bot)
{
    return !room_host(room_of(bot->session))->link;
}

// A room can outlast its people's connections by a day, and must not keep bots from those present.
// So such a bot goes first, but never for an address that has more than its own does.
struct session *bots_first_to_go(const struct bots *bots, const struct session *asker)
{
    if (bots->shares.held < MAX_BOTS)
        return NULL;
    const struct share *largest = shares_largest(&bots->shares);
    int64_t held_by_asker = shares_held_by(&bots->shares, asker->address);
    bool must_yield = shares_must_yield(largest->held, held_by_asker);
    int64_t least_held = must_yield ? largest->held : held_by_asker;

    const struct bot *bot = NULL;
    TAILQ_FOREACH (bot, &bots->by_age, by_age)
        if (bot->portion.share->held >= least_held && is_unattended(bot))
            return bot->session;
    struct portion *newest = TAILQ_LAST(&largest->portions, portion_queue);
    return must_yield ? CONTAINER_OF(newest, struct bot, portion)->session : NULL;
}

bool bots_check_space(const struct bots *bots, const struct room *room, const struct session *asker,
                      struct problem *problem)
{
    if (room && room->bots >= ROOM_MAX_BOTS)
        return REFUSE(problem, ERROR_BUSY, "A room takes %d bots. Kick one first.", ROOM_MAX_BOTS);
    return bots->shares.held < MAX_BOTS || bots_first_to_go(bots, asker) ||
           REFUSE(problem, ERROR_BUSY, "Every bot is in use. Try again later.");
}

static struct bot *seat_bot(struct bots *bots, struct room *room, const char *name,
                            uint64_t address)
{
    const struct effects *effects = &room->runtime->effects;
    struct session *session = session_create(bots->sessions, NULL);
    struct bot *bot = session->bot = memory_zeroed(sizeof *bot);
    session->address = address;
    shares_take(&bots->shares, &bot->portion, address, 1);
    bot->session = session;
    effects->random(effects->context, &bot->rng, sizeof bot->rng);
    bots->count++;
    TAILQ_INSERT_TAIL(&bots->by_age, bot, by_age);
    names_give(&bots->sessions->names, &session->handle, name);
    room_add(room, session, false);
    session->seat->is_ready = true;
    return bot;
}

struct session *bot_add(struct bots *bots, struct room *room, uint64_t address,
                        const struct bot_request *request)
{
    enum bot_level level = BOT_BEGINNER;
    while (request->level && strcmp(request->level, bot_level_words[level]) != 0)
        level++;

    struct short_text name = request->tps > 0 ? short_text("%.4g-tps-bot", request->tps)
                                              : short_text("%s-bot", bot_level_words[level]);
    struct bot *bot = seat_bot(bots, room, name.text, address);
    bot->skill = request->tps > 0 ? (struct skill){request->tps, SOLVER_QUICK} : levels[level];
    return bot->session;
}

struct session *bot_add_ghost(struct bots *bots, struct room *room, uint64_t address,
                              const struct result *result)
{
    struct bot *bot = seat_bot(bots, room, ghost_name(result->name).text, address);
    shares_take(&bots->shares, &bot->portion, address, 1 + result->moves / MOVES_A_BOT);
    bot->replayed = result_clone(result);
    room->ghost = bot->session;
    room->ghost_result = &bot->replayed;
    return bot->session;
}

void bot_rename_ghost(struct bots *bots, struct session *ghost, const char *player_name)
{
    struct result *replayed = &ghost->bot->replayed;
    snprintf(replayed->name, sizeof replayed->name, "%s", player_name);
    names_give(&bots->sessions->names, &ghost->handle, ghost_name(player_name).text);
}

void bot_describe(const struct session *session, struct seat_snapshot *snapshot)
{
    snapshot->is_ghost = room_of(session)->ghost == session;
    snapshot->moves_in_1000_seconds = (int64_t)(session->bot->skill.tps * 1000);
    snapshot->effort = session->bot->skill.effort;
}

struct session *bot_restore(struct bots *bots, struct room *room,
                            const struct seat_snapshot *snapshot, const struct result *ghost_result)
{
    if (bots->shares.held >= MAX_BOTS || room->bots >= ROOM_MAX_BOTS)
        return NULL;
    if (snapshot->is_ghost) {
        bool is_sound = result_has_sound_moves(ghost_result);
        return is_sound && !room->ghost ? bot_add_ghost(bots, room, snapshot->address, ghost_result)
                                        : NULL;
    }
    if (snapshot->moves_in_1000_seconds == 0)
        return NULL;
    struct bot *bot = seat_bot(bots, room, snapshot->name, snapshot->address);
    bot->skill = (struct skill){(double)snapshot->moves_in_1000_seconds / 1000, snapshot->effort};
    return bot->session;
}

// A bot makes bursts of quick moves, and now and then pauses to look. The mean is one move's time.
static double next_gap_ms(struct bot *bot)
{
    bool pauses = rng_below(&bot->rng, 100) < 8;
    int hundredths = pauses ? 300 + rng_below(&bot->rng, 201) : 40 + rng_below(&bot->rng, 69);
    return hundredths * 10 / bot->skill.tps;
}

static void on_move_due(struct alarm *alarm, void *context);

static void schedule_move(struct bots *bots, struct bot *bot, int64_t rest_ms)
{
    struct runtime *runtime = bots->sessions->runtime;
    const struct attempt *attempt = bot->session->attempt;
    if (attempt_is_over(attempt))
        return;
    if (bot->replayed.history) {
        int64_t dealt_at = runtime->now - attempt_total_ms(attempt, runtime->now);
        bot->moves_at = (double)(dealt_at + bot->replayed.history[attempt_move_count(attempt)].ms);
        if (bot->moves_at < (double)(runtime->now + rest_ms))
            bot->moves_at = (double)(runtime->now + rest_ms);
    } else {
        bot->moves_at += next_gap_ms(bot);
    }
    alarm_set(&runtime->alarms, &bot->alarm, (int64_t)bot->moves_at, on_move_due, bots);
}

static void add_due_moves(const struct bot *ghost, int64_t now, struct path *path)
{
    const struct attempt *attempt = ghost->session->attempt;
    const struct timed_move *next = ghost->replayed.history + attempt_move_count(attempt);
    const struct timed_move *end = ghost->replayed.history + ghost->replayed.moves;
    int64_t total_ms = attempt_total_ms(attempt, now);
    for (; next < end && next->ms <= total_ms && path->length < BURST_MOVES; next++)
        path_add(path, next->direction);
}

static void choose_moves(const struct bot *bot, int64_t now, struct path *path)
{
    enum direction direction = DIRECTION_UP;
    if (attempt_is_over(bot->session->attempt))
        return;
    if (bot->replayed.history)
        add_due_moves(bot, now, path);
    else if (attempt_planned_move(bot->session->attempt, &direction))
        path_add(path, direction);
}

static void on_move_due(struct alarm *alarm, void *context)
{
    struct bots *bots = context;
    struct bot *bot = CONTAINER_OF(alarm, struct bot, alarm);
    struct path path = {0};
    choose_moves(bot, bots->sessions->runtime->now, &path);
    if (path.length == 0)
        return;
    struct buffer notation = {0};
    path_format(&path, &notation);
    struct request move = {.type = REQUEST_MOVE, .as.move.path = buffer_text(&notation)};
    bots->submit(bots->submit_context, bot->session, &move);
    schedule_move(bots, bot, path.length == BURST_MOVES ? BURST_REST_MS : 0);
    buffer_free(&notation);
    path_free(&path);
}

void bot_take_plan(struct bots *bots, const struct search *search)
{
    struct bot *bot = search->session->bot;
    double now = (double)bots->sessions->runtime->now;
    attempt_set_plan(search->session->attempt, &search->job.solution.path);
    if (bot->moves_at < now)
        bot->moves_at = now;
    schedule_move(bots, bot, 0);
}

void bot_plan(struct bots *bots, struct session *session)
{
    if (!session->bot->replayed.history)
        solver_queue_add(bots->solver, session, SEARCH_BOT, attempt_board(session->attempt),
                         session->bot->skill.effort);
}

void bot_go(struct bots *bots, struct session *session)
{
    struct runtime *runtime = bots->sessions->runtime;
    struct bot *bot = session->bot;
    alarm_cancel(&runtime->alarms, &bot->alarm);
    bot->moves_at = (double)(runtime->now + FIRST_LOOK_MS);
    if (bot->replayed.history)
        schedule_move(bots, bot, 0);
    bot_plan(bots, session);
}

void bot_release(struct bots *bots, struct session *session)
{
    struct bot *bot = session->bot;
    if (!bot)
        return;
    alarm_cancel(&bots->sessions->runtime->alarms, &bot->alarm);
    result_free(&bot->replayed);
    TAILQ_REMOVE(&bots->by_age, bot, by_age);
    portion_release(&bot->portion);
    free(bot);
    session->bot = NULL;
    bots->count--;
}
