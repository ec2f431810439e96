#include "server/game/race.h"

#include <stdlib.h>

#include "server/game/bot.h"
#include "server/game/progress.h"
#include "server/game/roster.h"
#include "server/game/secret.h"
#include "server/game/session.h"
#include "server/game/standings.h"

enum {
    RACE_SEED_LENGTH = 20,
    START_DELAY_MS = 1000
};

// Past this, each countdown begins a second late, so that scripts cannot flood the watchers.
static const struct rate_limit start_limit = {.burst = 100, .interval_ms = START_DELAY_MS};

bool race_is_playing(const struct session *session)
{
    return session->seat.entrant && session->seat.entrant->status == RACER_PLAYING;
}

static void stop_playing(struct hub *hub, struct race *race, struct entrant *entrant,
                         enum racer_status status, int64_t now)
{
    struct attempt *attempt = entrant->session->attempt;
    if (status != RACER_FINISHED) {
        attempt_stop(attempt, now);
        keeping_give_up(hub, entrant->session);
    }
    entrant->status = status;
    entrant->board = board_clone(attempt->board);
    entrant->moves = attempt->moves;
    entrant->elapsed_ms = now - race->go_at;
    race->playing--;
}

static void release(struct hub *hub, struct entrant *entrant)
{
    struct session *session = entrant->session;
    if (!session)
        return;
    entrant->name = memory_copy_text(session->name);
    entrant->wins = session->seat.wins;
    entrant->session = NULL;
    session->seat.entrant = NULL;
    absence_release_seat(hub, session);
}

void race_discard(struct hub *hub, struct room *room)
{
    struct race *race = room->race;
    if (!race)
        return;
    for (int i = 0; i < race->count; i++) {
        release(hub, &race->entrants[i]);
        free(race->entrants[i].name);
        free(race->entrants[i].board);
    }
    if (room->phase == PHASE_RACING)
        live_boards_end(hub, race->live);
    alarm_cancel(&hub->alarms, &race->alarm);
    alarm_cancel(&hub->alarms, &race->progress_alarm);
    free(race->start);
    free(race);
    room->race = NULL;
    room->phase = PHASE_WAITING;
}

static void on_end(struct alarm *alarm, void *context)
{
    struct hub *hub = context;
    struct race *race = CONTAINER_OF(alarm, struct race, alarm);
    struct room *room = race->room;
    for (int i = 0; i < race->count; i++) {
        struct entrant *entrant = &race->entrants[i];
        if (entrant->status == RACER_PLAYING)
            stop_playing(hub, race, entrant, RACER_TIMEOUT, race->ends_at);
        if (entrant->session && entrant->session->attempt->is_race)
            entrant->session->attempt->is_seed_secret = false;
        release(hub, entrant);
    }
    alarm_cancel(&hub->alarms, &race->progress_alarm);
    live_boards_end(hub, race->live);
    room->phase = PHASE_WAITING;
    room->setup.deal.seed[0] = '\0';

    struct session *member = NULL;
    TAILQ_FOREACH (member, &room->members, seat.in_room) {
        member->seat.is_due_results = true;
        audience_add(hub, member);
    }
    standings_send_results(hub, race);
    roster_publish_now(hub, room);
    race_review(hub, room);
}

// Each has a `seq` of their own, so this is one event that is not shared.
static void send_go(struct hub *hub, struct session *member, const struct attempt *as_dealt)
{
    struct response go = {.type = RESPONSE_GO,
                          .as.state = attempt_state(as_dealt, member->seq, hub->now)};
    go.as.state.watch = !member->seat.entrant;
    go.as.state.start_seq = member->seat.entrant ? member->start_seq : 0;
    send_event(hub, member, go);
}

static enum unranked origin_of(const struct race *race)
{
    for (int i = 0; i < race->count; i++)
        if (race->entrants[i].is_bot)
            return UNRANKED_BOT;
    return attempt_origin(&race->deal, race->has_chosen_seed);
}

static void on_go(struct alarm *alarm, void *context)
{
    struct hub *hub = context;
    struct race *race = CONTAINER_OF(alarm, struct race, alarm);
    struct room *room = race->room;
    if (!race->has_chosen_seed)
        secret_code(hub, race->deal.seed, RACE_SEED_LENGTH);
    if (!race->start)
        race->start = deal_board(&race->deal);
    enum unranked origin = origin_of(race);
    race->go_at = hub->now;
    race->ends_at = hub->now + room_limit_ms(room);
    alarm_set(&hub->alarms, &race->alarm, race->ends_at, on_end, hub);
    room->phase = PHASE_RACING;
    hub->races++;
    race->live = live_boards_begin(hub, race->start, race->ends_at - hub->now);

    struct session *member = NULL;
    TAILQ_FOREACH (member, &room->members, seat.in_room) {
        member->seat.is_ready = member->bot != NULL;
        if (member->seat.entrant)
            session_begin(hub, member,
                          attempt_create_race(race->start, &race->deal, origin, hub->now));
        if (member->seat.entrant && member->bot)
            bot_go(hub, member);
    }
    roster_publish_now(hub, room);

    struct attempt *as_dealt = attempt_create_race(race->start, &race->deal, origin, hub->now);
    TAILQ_FOREACH (member, &room->members, seat.in_room)
        send_go(hub, member, as_dealt);
    attempt_destroy(as_dealt);
}

static struct response countdown_of(const struct hub *hub, const struct race *race)
{
    int64_t left = race->go_at > hub->now ? race->go_at - hub->now : 0;
    return (struct response){.type = RESPONSE_COUNTDOWN, .as.countdown.ms = left};
}

static void on_countdown(struct alarm *alarm, void *context)
{
    struct hub *hub = context;
    struct race *race = CONTAINER_OF(alarm, struct race, alarm);
    struct response countdown = countdown_of(hub, race);
    race->is_announced = true;
    roster_publish_now(hub, race->room);
    room_broadcast(hub, race->room, &countdown, NULL);
    alarm_set(&hub->alarms, &race->alarm, race->go_at, on_go, hub);
}

static bool can_enter(const struct session *member)
{
    return session_is_present(member) && !member->seat.is_watcher;
}

static void count_down(struct hub *hub, struct room *room, bool is_forced)
{
    race_discard(hub, room);
    struct race *race = memory_zeroed(sizeof *race + (size_t)room->racers * sizeof(struct entrant));
    race->room = room;
    race->deal = *room_next_deal(room);
    race->has_chosen_seed = room_has_chosen_board(room);
    if (room->ghost)
        race->start = board_clone(bot_ghost_result(room->ghost)->start);
    race->was_forced = is_forced;

    struct session *member = NULL;
    TAILQ_FOREACH (member, &room->members, seat.in_room) {
        member->seat.is_due_results = false;
        if (can_enter(member)) {
            member->seat.entrant = &race->entrants[race->count++];
            *member->seat.entrant =
                (struct entrant){.session = member, .is_bot = member->bot != NULL};
        }
    }
    race->playing = race->count;

    int64_t begins_at =
        hub->now + (rate_take(&room->start_rate, start_limit, hub->now) ? 0 : START_DELAY_MS);
    race->go_at = begins_at + room->setup.countdown_ms;
    alarm_set(&hub->alarms, &race->alarm, begins_at, on_countdown, hub);
    room->race = race;
    room->phase = PHASE_COUNTDOWN;
}

struct field_count {
    int racers;
    int ready;
};

static struct field_count count_field(const struct room *room)
{
    struct field_count count = {0};
    const struct session *member = NULL;
    TAILQ_FOREACH (member, &room->members, seat.in_room) {
        count.racers += can_enter(member);
        count.ready += can_enter(member) && member->seat.is_ready;
    }
    return count;
}

bool race_force_start(struct hub *hub, struct room *room)
{
    if (count_field(room).racers == 0)
        return false;
    count_down(hub, room, true);
    return true;
}

static void on_called_off(struct alarm *alarm, void *context)
{
    struct room *room = CONTAINER_OF(alarm, struct race, alarm)->room;
    race_discard(context, room);
    roster_publish(context, room, "The countdown is off: too few are left to race.", NULL);
    race_review(context, room);
}

static bool has_person_playing(const struct race *race)
{
    for (int i = 0; i < race->count; i++)
        if (!race->entrants[i].is_bot && race->entrants[i].status == RACER_PLAYING)
            return true;
    return false;
}

static bool is_field_ready(const struct room *room)
{
    struct field_count field = count_field(room);
    return field.racers >= 2 && field.racers > room->bots && field.ready == field.racers;
}

static bool has_too_few(const struct race *race)
{
    return race->was_forced ? race->count == 0 : race->count < 2 || !has_person_playing(race);
}

// People who want a rematch need not sit through a slow bot's solve.
static void retire_bots(struct hub *hub, struct race *race)
{
    for (int i = 0; i < race->count; i++)
        if (race->entrants[i].status == RACER_PLAYING)
            stop_playing(hub, race, &race->entrants[i], RACER_FORFEIT, hub->now);
}

void race_review(struct hub *hub, struct room *room)
{
    struct race *race = room->race;
    if (room->phase == PHASE_WAITING) {
        if (is_field_ready(room))
            count_down(hub, room, false);
    } else if (room->phase == PHASE_COUNTDOWN) {
        if (has_too_few(race))
            alarm_set(&hub->alarms, &race->alarm, hub->now, on_called_off, hub);
    } else {
        if (!has_person_playing(race) && is_field_ready(room))
            retire_bots(hub, race);
        if (race->playing == 0)
            alarm_set(&hub->alarms, &race->alarm, hub->now, on_end, hub);
    }
}

static void withdraw(struct race *race, struct seat *seat)
{
    *seat->entrant = race->entrants[--race->count];
    seat->entrant->session->seat.entrant = seat->entrant;
    seat->entrant = NULL;
    seat->is_ready = false;
    race->playing--;
}

void race_give_up(struct hub *hub, struct session *session)
{
    struct room *room = session->seat.room;
    if (!race_is_playing(session))
        return;
    if (room->phase == PHASE_COUNTDOWN) {
        withdraw(room->race, &session->seat);
        return;
    }
    stop_playing(hub, room->race, session->seat.entrant, RACER_FORFEIT, hub->now);
    progress_schedule(hub, room);
}

void race_forget(struct hub *hub, struct session *session)
{
    race_give_up(hub, session);
    if (session->seat.entrant)
        release(hub, session->seat.entrant);
}

void race_finish(struct hub *hub, struct session *session, struct response solved)
{
    struct room *room = session->seat.room;
    struct entrant *entrant = session->seat.entrant;
    stop_playing(hub, room->race, entrant, RACER_FINISHED, hub->now);
    solved.as.solved.place = entrant->place = ++room->race->finished;
    session->seat.wins += entrant->place == 1;

    room_broadcast(hub, room, &solved, NULL);
    if (room->race->playing > 0) {
        roster_publish(hub, room, NULL, NULL);
        progress_schedule(hub, room);
    }
    race_review(hub, room);
}

void race_catch_up(struct hub *hub, struct session *session)
{
    struct room *room = session->seat.room;
    if (room->phase == PHASE_COUNTDOWN && room->race->is_announced) {
        send_event(hub, session, countdown_of(hub, room->race));
    } else if (room->phase == PHASE_RACING) {
        progress_schedule(hub, room);
    } else if (session->seat.is_due_results) {
        audience_add(hub, session);
        standings_send_results(hub, room->race);
    }
}
