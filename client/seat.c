#include "client/seat.h"

#include <stdio.h>

static const char join_id[] = "join";
static const char setup_id[] = "setup";

static void send_name(struct model *model)
{
    if (*model->seat.name)
        contact_send(&model->contact,
                     &(struct request){REQUEST_HELLO, .as.hello.name = model->seat.name});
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

static bool send_join(struct model *model)
{
    const struct seat *seat = &model->seat;
    struct join_request join = {*seat->room ? seat->room : NULL, seat->watch};
    return model_send(model, (struct request){REQUEST_JOIN, {join_id}, .as.join = join});
}

static void rejoin(struct model *model)
{
    struct seat *seat = &model->seat;
    if (room_is_joined(&model->room)) {
        seat->setup = setup_like(&model->room.roster);
        seat->has_setup = true;
        seat->limit_ms = model->room.roster.limit_ms;
    }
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
    send_name(model);
    if (*model->seat.room || model->seat.wants_bot)
        rejoin(model);
    else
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

void seat_receive(struct model *model, const struct response *response)
{
    struct seat *seat = &model->seat;
    if (response_has_id(response, setup_id)) {
        seat->has_setup = false;
        restore_limit(model);
    }
    if (response->type == RESPONSE_HELLO && !response->id.text)
        snprintf(seat->name, sizeof seat->name, "%s", model->player);
    if (response->type != RESPONSE_ROOM && !response_has_id(response, join_id))
        return;

    const struct room *room = &model->room;
    const struct room_player *self = room_member(room, model->player);
    snprintf(seat->room, sizeof seat->room, "%s", room_is_joined(room) ? room->roster.room : "");
    // In a race, those who came late are listed as watchers too.
    if (self && (room->phase == PHASE_WAITING || !self->watch))
        seat->watch = self->watch;
    if (response_has_id(response, join_id))
        settle_in(model);
    seat->was_seated = seat->was_seated || room_is_joined(room);
}

void seat_resume(struct model *model)
{
    if (model->seat.wants_bot && !room_is_joined(&model->room))
        send_join(model);
    else
        settle_in(model);
    game_resend(&model->game);
}

void seat_deal_if_boardless(struct model *model)
{
    const struct game *game = &model->game;
    if (contact_is_online(&model->contact) && !*model->seat.room && !model->seat.wants_bot &&
        !game->awaited_id && (!game->shown || game->is_race))
        model_deal_again(model);
}

bool seat_is_refused(const struct model *model, const struct response *error)
{
    if (response_has_id(error, join_id))
        return !model->seat.was_seated && !model->game.shown;
    return error->id.number.given && !model->game.shown && !room_is_joined(&model->room);
}
