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

static void rejoin(struct model *model)
{
    struct seat *seat = &model->seat;
    if (room_is_joined(&model->room)) {
        seat->setup = setup_like(&model->room.roster);
        seat->has_setup = true;
    }
    room_clear(&model->room);
    game_forget(&model->game);
    contact_send(&model->contact,
                 &(struct request){REQUEST_JOIN, {join_id}, .as.join = {seat->room, seat->watch}});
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
    if (*model->seat.room)
        rejoin(model);
    else
        deal(model);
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

void seat_receive(struct model *model, const struct response *response)
{
    struct seat *seat = &model->seat;
    if (response_has_id(response, setup_id))
        seat->has_setup = false;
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
        offer_setup(model);
    seat->was_seated = seat->was_seated || room_is_joined(room);
}

void seat_resume(struct model *model)
{
    offer_setup(model);
    game_resend(&model->game);
}

void seat_keep_busy(struct model *model)
{
    const struct game *game = &model->game;
    if (contact_is_online(&model->contact) && !*model->seat.room && !game->awaited_id &&
        (!game->shown || game->is_race))
        model_deal_again(model);
}

bool seat_is_refused(const struct model *model, const struct response *error)
{
    if (response_has_id(error, join_id))
        return !model->seat.was_seated;
    return error->id.number.given && !model->game.shown && !room_is_joined(&model->room);
}
