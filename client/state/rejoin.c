#include "client/state/rejoin.h"

#include <stdio.h>

static const char join_id[] = "join";
static const char setup_id[] = "setup";
static const char hello_id[] = "hello";
static const char ghost_id[] = "ghost";
static const char replay_id[] = "replay";

// A resumed session has its name already.
static void send_hello(struct model *model, bool with_name)
{
    struct hello_request hello = {.name =
                                      with_name && *model->rejoin.name ? model->rejoin.name : NULL,
                                  .key = *model->key ? model->key : NULL};
    model_send(model, (struct request){REQUEST_HELLO, {hello_id}, .as.hello = hello});
}

bool rejoin_race_ghost(struct model *model, const char *result)
{
    return model_send(model,
                      (struct request){REQUEST_GHOST, {ghost_id}, .as.result.result = result});
}

static void send_kept_solve(struct model *model)
{
    struct request kept_solve = model->settings->kept_solve;
    kept_solve.id.text = kept_solve.type == REQUEST_GHOST ? ghost_id : replay_id;
    if (model->rejoin.has_kept_solve)
        model_send(model, kept_solve);
}

static bool answers_kept_solve(const struct response *response)
{
    return response_has_id(response, ghost_id) || response_has_id(response, replay_id);
}

// Whoever is first back in a lost room becomes its host, and sets it up as it was before.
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

static struct request join_of(const struct rejoin *rejoin)
{
    struct join_request join = {*rejoin->room ? rejoin->room : NULL, rejoin->watch};
    return (struct request){REQUEST_JOIN, {join_id}, .as.join = join};
}

static bool send_join(struct model *model)
{
    return model_send(model, join_of(&model->rejoin));
}

bool rejoin_retry_join(struct model *model, const struct response *response, int64_t now)
{
    struct rejoin *rejoin = &model->rejoin;
    if (!response_is_busy(response) || !response_has_id(response, join_id) ||
        !rejoin->was_in_room || !*rejoin->room)
        return false;
    struct request join = join_of(rejoin);
    reconnect_repeat(&model->reconnect, &join, now);
    rejoin->is_rejoining = true;
    problem_set(&model->notice, ERROR_BUSY, "Waiting to rejoin. %s", response->as.error.message);
    return true;
}

static void note_setup(struct model *model)
{
    struct rejoin *rejoin = &model->rejoin;
    if (room_is_joined(&model->room)) {
        rejoin->setup = setup_like(&model->room.roster);
        rejoin->has_setup = true;
        rejoin->limit_ms = model->room.roster.limit_ms;
    }
}

static void join_afresh(struct model *model)
{
    note_setup(model);
    room_clear(&model->room);
    game_forget(&model->game);
    send_join(model);
}

// A board that was under way goes on from where it stood: we send it as a layout.
static void deal(struct model *model)
{
    struct game *game = &model->game;
    if (!game->shown) {
        game_forget(game);
        game_ask(game, model->settings->deal);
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

void rejoin_new_session(struct model *model)
{
    send_hello(model, true);
    send_kept_solve(model);
    model->rejoin.keeps_board = false;
    if (*model->rejoin.room || model->rejoin.wants_bot)
        join_afresh(model);
    else if (!model->rejoin.has_kept_solve)
        deal(model);
}

void rejoin_race_bot(struct model *model)
{
    struct rejoin *rejoin = &model->rejoin;
    const struct deal *deal = &model->game.deal;
    if (rejoin->wants_bot || !model->game.shown)
        return;
    rejoin->watch = false;
    rejoin->limit_ms = 0;
    rejoin->setup = setup_like(
        &(struct room_response){.rows = deal->rows, .cols = deal->cols, .shuffle = deal->shuffle});
    rejoin->has_setup = rejoin->wants_bot = send_join(model);
}

static void offer_setup(struct model *model)
{
    struct rejoin *rejoin = &model->rejoin;
    if (!rejoin->has_setup || !room_is_joined(&model->room))
        return;
    rejoin->has_setup = room_is_hosted_by(&model->room, model->player);
    if (rejoin->has_setup)
        model_send(model, (struct request){REQUEST_SETUP, {setup_id}, .as.setup = rejoin->setup});
    else if (!rejoin->was_in_room)
        feed_add(&model->feed,
                 "* The host sets up the races, so your board options were not used.");
}

// The roster does not say whether the time limit was chosen or is the default, which follows the
// board's size. So we set the old limit only if it differs from the new room's default.
static void restore_limit(struct model *model)
{
    int64_t limit_ms = model->rejoin.limit_ms;
    if (limit_ms && limit_ms != model->room.roster.limit_ms)
        model_send(model, (struct request){REQUEST_SETUP, .as.setup.limit_ms = limit_ms});
}

static void settle_in(struct model *model)
{
    offer_setup(model);
    if (model->rejoin.wants_bot && room_is_joined(&model->room)) {
        model_send(model, model->settings->bot);
        model_send(model, (struct request){REQUEST_READY});
    }
    model->rejoin.wants_bot = false;
}

// The room that we knew is about to be cleared, so this is the last chance to note what it was.
static void prepare_to_rejoin(struct model *model)
{
    note_setup(model);
    model->rejoin.is_rejoining = true;
    model->rejoin.keeps_board = model_scene(model) == SCENE_BOARD;
}

static void finish_rejoining(struct model *model)
{
    if (model->rejoin.keeps_board)
        model->is_practising = room_is_joined(&model->room);
    model->rejoin.is_rejoining = model->rejoin.keeps_board = false;
}

static void greet_ghost(struct model *model)
{
    model_stop_browsing(model);
    model->is_practising = false;
    if (!model->rejoin.watch && !model_is_ready_to_race(model))
        model_send(model, (struct request){REQUEST_READY});
}

void rejoin_receive(struct model *model, const struct response *response)
{
    struct rejoin *rejoin = &model->rejoin;
    if (response_has_id(response, setup_id)) {
        rejoin->has_setup = false;
        restore_limit(model);
    }
    if (response->type == RESPONSE_HELLO && !response->id.text)
        snprintf(rejoin->name, sizeof rejoin->name, "%s", model->player);
    if (response->type == RESPONSE_HELLO && response->as.hello.restored && *rejoin->room)
        prepare_to_rejoin(model);
    if (answers_kept_solve(response))
        rejoin->has_kept_solve = false;
    // The player has gone elsewhere while we waited to rejoin.
    bool has_moved_on = response->type == RESPONSE_ROOM && model->reconnect.repeat.length > 0 &&
                        reconnect_is_online(&model->reconnect);
    if (has_moved_on)
        model->reconnect.repeat.length = 0;
    if (has_moved_on || response_has_id(response, join_id))
        finish_rejoining(model);
    else if (response->type != RESPONSE_ROOM || rejoin->is_rejoining)
        return;

    const struct room *room = &model->room;
    const struct room_player *self = room_member(room, model->player);
    snprintf(rejoin->room, sizeof rejoin->room, "%s",
             room_is_joined(room) ? room->roster.room : "");
    // In a race, those who came late are listed as watchers too.
    if (self && (room->phase == PHASE_WAITING || !self->watch))
        rejoin->watch = self->watch;
    if (response_has_id(response, join_id))
        settle_in(model);
    if (response_has_id(response, ghost_id))
        greet_ghost(model);
    rejoin->was_in_room = rejoin->was_in_room || room_is_joined(room);
}

void rejoin_resumed_session(struct model *model)
{
    send_hello(model, false);
    send_kept_solve(model);
    if (model->rejoin.is_rejoining || (model->rejoin.wants_bot && !room_is_joined(&model->room)))
        send_join(model);
    else
        settle_in(model);
    game_resend(&model->game);
}

void rejoin_deal_if_boardless(struct model *model)
{
    const struct game *game = &model->game;
    if (reconnect_is_online(&model->reconnect) && !*model->rejoin.room &&
        !model->rejoin.wants_bot && !model->rejoin.has_kept_solve && !game->awaited_id &&
        (!game->shown || game->is_race))
        model_deal_again(model);
}

bool rejoin_has_failed(const struct model *model, const struct response *error)
{
    if (answers_kept_solve(error))
        return model->rejoin.has_kept_solve;
    if (response_has_id(error, join_id))
        return !model->rejoin.was_in_room && !model->game.shown;
    return error->id.number.given && !model->game.shown && !room_is_joined(&model->room);
}
