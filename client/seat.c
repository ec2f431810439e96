#include "client/seat.h"

#include <stdio.h>

static const char join_id[] = "join";
static const char setup_id[] = "setup";
static const char hello_id[] = "hello";
static const char ghost_id[] = "ghost";
static const char replay_id[] = "replay";

// A resumed session has its name already.
static void send_hello(struct model *model, bool with_name)
{
    struct request hello = profile_hello(&model->profile);
    hello.id.text = hello_id;
    hello.as.hello.name = with_name && *model->seat.name ? model->seat.name : NULL;
    contact_send(&model->contact, &hello);
}

bool seat_race_ghost(struct model *model, const char *result)
{
    return model_send(model,
                      (struct request){REQUEST_GHOST, {ghost_id}, .as.result.result = result});
}

static void send_errand(struct model *model)
{
    struct request errand = model->options->errand;
    errand.id.text = errand.type == REQUEST_GHOST ? ghost_id : replay_id;
    if (model->seat.has_errand)
        contact_send(&model->contact, &errand);
}

static bool answers_errand(const struct response *response)
{
    return response_has_id(response, ghost_id) || response_has_id(response, replay_id);
}

// The first one back in a room that was lost is its host, and makes it what it was.
static struct setup_request setup_like(const struct room_response *room)
{
    struct setup_request setup = {.deal.size = {room->rows, room->cols},
                                  .countdown_ms = room->countdown_ms};
    if (room->shuffle == deal_easy_shuffle((int)room->rows, (int)room->cols))
        setup.deal.easy = (struct maybe_bool){true, true};
    else
        setup.deal.shuffle = (struct maybe_int){true, room->shuffle};
    return setup;
}

static struct request join_of(const struct seat *seat)
{
    struct join_request join = {*seat->room ? seat->room : NULL, seat->watch};
    return (struct request){REQUEST_JOIN, {join_id}, .as.join = join};
}

static bool send_join(struct model *model)
{
    return model_send(model, join_of(&model->seat));
}

bool seat_retry_join(struct model *model, const struct response *response, int64_t now)
{
    struct seat *seat = &model->seat;
    if (!response_is_busy(response) || !response_has_id(response, join_id) || !seat->was_seated ||
        !*seat->room)
        return false;
    struct request join = join_of(seat);
    contact_repeat(&model->contact, &join, now);
    seat->is_rejoining = true;
    problem_set(&model->notice, ERROR_BUSY, "Waiting to rejoin. %s", response->as.error.message);
    return true;
}

static void note_setup(struct model *model)
{
    struct seat *seat = &model->seat;
    if (room_is_joined(&model->room)) {
        seat->setup = setup_like(&model->room.roster);
        seat->has_setup = true;
        seat->limit_ms = model->room.roster.limit_ms;
    }
}

static void rejoin(struct model *model)
{
    note_setup(model);
    room_clear(&model->room);
    game_forget(&model->game);
    send_join(model);
}

// A board that was under way goes on from where it stood.
static void deal(struct model *model)
{
    struct game *game = &model->game;
    if (!game->shown) {
        game_forget(game);
        game_ask(game, model->options->deal);
        return;
    }
    bool goes_on = !game_is_over(game) && !game->is_race;
    game_drop_pending(game);
    if (!goes_on) {
        model_deal_again(model);
        return;
    }
    struct new_request layout = {.deal.size = {game->shown->rows, game->shown->cols},
                                 .tiles = tiles_of(game->shown)};
    game_ask(game, (struct request){REQUEST_NEW, .as.new_game = layout});
}

void seat_take(struct model *model)
{
    send_hello(model, true);
    send_errand(model);
    model->seat.keeps_board = false;
    if (*model->seat.room || model->seat.wants_bot)
        rejoin(model);
    else if (!model->seat.has_errand)
        deal(model);
}

void seat_race_bot(struct model *model)
{
    struct seat *seat = &model->seat;
    const struct deal *deal = &model->game.deal;
    if (seat->wants_bot || !model->game.shown)
        return;
    seat->watch = false;
    seat->limit_ms = 0;
    seat->setup = setup_like(
        &(struct room_response){.rows = deal->rows, .cols = deal->cols, .shuffle = deal->shuffle});
    seat->has_setup = seat->wants_bot = send_join(model);
}

static void offer_setup(struct model *model)
{
    struct seat *seat = &model->seat;
    if (!seat->has_setup || !room_is_joined(&model->room))
        return;
    seat->has_setup = room_is_hosted_by(&model->room, model->player);
    if (seat->has_setup)
        contact_send(&model->contact,
                     &(struct request){REQUEST_SETUP, {setup_id}, .as.setup = seat->setup});
    else if (!seat->was_seated)
        feed_add(&model->feed,
                 "* The host sets up the races, so your board options were not used.");
}

// The roster does not say whether a limit was chosen. One that was not must go on suiting the size,
// so we set it only once the default has turned out to differ.
static void restore_limit(struct model *model)
{
    int64_t limit_ms = model->seat.limit_ms;
    if (limit_ms && limit_ms != model->room.roster.limit_ms)
        contact_send(&model->contact,
                     &(struct request){REQUEST_SETUP, .as.setup.limit_ms = limit_ms});
}

static void settle_in(struct model *model)
{
    offer_setup(model);
    if (model->seat.wants_bot && room_is_joined(&model->room)) {
        contact_send(&model->contact, &model->options->bot);
        contact_send(&model->contact, &(struct request){REQUEST_READY});
    }
    model->seat.wants_bot = false;
}

// The room that we knew is about to be cleared, so this is the last chance to note what it was.
static void prepare_to_rejoin(struct model *model)
{
    note_setup(model);
    model->seat.is_rejoining = true;
    model->seat.keeps_board = model_scene(model) == SCENE_BOARD;
}

static void finish_rejoining(struct model *model)
{
    if (model->seat.keeps_board)
        model->is_practising = room_is_joined(&model->room);
    model->seat.is_rejoining = model->seat.keeps_board = false;
}

static void greet_ghost(struct model *model)
{
    model_stop_browsing(model);
    model->is_practising = false;
    if (!model->seat.watch && !model_is_ready_to_race(model))
        contact_send(&model->contact, &(struct request){REQUEST_READY});
}

void seat_receive(struct model *model, const struct response *response)
{
    struct seat *seat = &model->seat;
    if (response_has_id(response, setup_id)) {
        seat->has_setup = false;
        restore_limit(model);
    }
    if (response->type == RESPONSE_HELLO && !response->id.text)
        snprintf(seat->name, sizeof seat->name, "%s", model->player);
    if (response->type == RESPONSE_HELLO && response->as.hello.restored && *seat->room)
        prepare_to_rejoin(model);
    if (answers_errand(response))
        seat->has_errand = false;
    // The player has gone elsewhere while we waited to rejoin.
    bool has_moved_on = response->type == RESPONSE_ROOM && model->contact.repeat.length > 0 &&
                        contact_is_online(&model->contact);
    if (has_moved_on)
        model->contact.repeat.length = 0;
    if (has_moved_on || response_has_id(response, join_id))
        finish_rejoining(model);
    else if (response->type != RESPONSE_ROOM || seat->is_rejoining)
        return;

    const struct room *room = &model->room;
    const struct room_player *self = room_member(room, model->player);
    snprintf(seat->room, sizeof seat->room, "%s", room_is_joined(room) ? room->roster.room : "");
    // In a race, those who came late are listed as watchers too.
    if (self && (room->phase == PHASE_WAITING || !self->watch))
        seat->watch = self->watch;
    if (response_has_id(response, join_id))
        settle_in(model);
    if (response_has_id(response, ghost_id))
        greet_ghost(model);
    seat->was_seated = seat->was_seated || room_is_joined(room);
}

void seat_resume(struct model *model)
{
    send_hello(model, false);
    send_errand(model);
    if (model->seat.is_rejoining || (model->seat.wants_bot && !room_is_joined(&model->room)))
        send_join(model);
    else
        settle_in(model);
    game_resend(&model->game);
}

void seat_deal_if_boardless(struct model *model)
{
    const struct game *game = &model->game;
    if (contact_is_online(&model->contact) && !*model->seat.room && !model->seat.wants_bot &&
        !model->seat.has_errand && !game->awaited_id && (!game->shown || game->is_race))
        model_deal_again(model);
}

bool seat_is_refused(const struct model *model, const struct response *error)
{
    if (answers_errand(error))
        return model->seat.has_errand;
    if (response_has_id(error, join_id))
        return !model->seat.was_seated && !model->game.shown;
    return error->id.number.given && !model->game.shown && !room_is_joined(&model->room);
}
