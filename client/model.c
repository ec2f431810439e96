#include "client/model.h"

#include <stdio.h>

#include "client/controls.h"
#include "common/ascii.h"
#include "protocol/label.h"
#include "protocol/text.h"

void model_init(struct model *model, const struct options *options)
{
    memset(model, 0, sizeof *model);
    model->game.outbox = &model->outbox;
    model->easy = options->deal.as.new_game.deal.easy.value;
    model->invert = options->invert;
    if (options->hello.as.hello.name)
        request_write(&options->hello, &model->outbox);
    game_ask(&model->game, options->deal);
}

void model_free(struct model *model)
{
    game_free(&model->game);
    buffer_free(&model->outbox);
}

static void set_player(struct model *model, const char *name)
{
    snprintf(model->player, sizeof model->player, "%.*s",
             (int)label_fit_characters(name, NAME_MAX_CHARACTERS), name);
}

static void add_to_feed(struct model *model, const struct response *response)
{
    struct buffer line = {0};
    text_encode_response(response, &line);
    buffer_text(&line);
    memmove(model->feed[1], model->feed[0], sizeof model->feed - sizeof model->feed[0]);
    snprintf(model->feed[0], sizeof model->feed[0], "%s", ascii_trim(line.bytes));
    buffer_free(&line);
}

static void take_error(struct model *model, const struct response *response)
{
    if (!game_take_error(&model->game, response->id))
        return;
    problem_set(&model->notice, ERROR_BAD_REQUEST, "%s", response->as.error.message);
    model->failed = !model->game.shown && !model->game.awaited_id;
}

static void take_state(struct model *model, const struct response *response, int64_t now)
{
    struct problem problem;
    if (game_take_state(&model->game, &response->as.state, response->id, now, &problem))
        return;
    problem_set(&model->notice, problem.code, "The server sent a bad board. %s", problem.message);
    model->failed = true;
}

void model_receive(struct model *model, const struct response *response, int64_t now)
{
    const union response_body *as = &response->as;
    switch (response->type) {
    case RESPONSE_WELCOME:
        set_player(model, as->welcome.player);
        break;
    case RESPONSE_HELLO:
        set_player(model, as->hello.player);
        if (as->hello.note)
            add_to_feed(model, response);
        break;
    case RESPONSE_STATE:
        take_state(model, response, now);
        break;
    case RESPONSE_SOLVED:
        if (strcmp(as->solved.player, model->player) != 0)
            add_to_feed(model, response);
        break;
    case RESPONSE_ERROR:
        take_error(model, response);
        break;
    case RESPONSE_BYE:
        problem_set(&model->notice, ERROR_GAME_OVER, "%s", as->bye.message);
        model->failed = !model->quitting;
        break;
    default:
        break;
    }
    if (!model->failed)
        controls_release_held(model, now);
}

void model_quit(struct model *model)
{
    if (!model->quitting)
        request_write(&(struct request){.type = REQUEST_QUIT}, &model->outbox);
    model->quitting = true;
}
