#include "client/input/command.h"

#include <stdlib.h>
#include <strings.h>

#include "client/state/hint.h"
#include "client/state/rejoin.h"
#include "common/ascii.h"
#include "common/move.h"
#include "protocol/messages/table.h"
#include "protocol/text/help.h"
#include "protocol/text/text.h"

// JSON has no list of tiles to move, so they go as a path.
static bool ask_for_tiles(struct model *model, struct list tiles)
{
    struct board *trial = board_clone(model->game.shown);
    struct path made = {0};
    struct buffer notation = {0};
    bool is_legal = move_by_tiles(trial, tiles.items, tiles.count, &made, &model->notice);
    if (is_legal) {
        path_format(&made, &notation);
        game_ask(&model->game,
                 (struct request){REQUEST_MOVE, .as.move.path = buffer_text(&notation)});
    }
    buffer_free(&notation);
    path_free(&made);
    free(trial);
    return is_legal;
}

static bool ask_about_board(struct model *model, struct request request)
{
    if (model->game.awaited_id)
        return REFUSE(&model->notice, ERROR_BUSY, "The server is behind. Try again in a moment.");
    if (request.type != REQUEST_MOVE && request.type != REQUEST_STATE &&
        !model_check_not_racing(model))
        return false;
    if (request.type == REQUEST_MOVE) {
        if (!model->game.shown || model_scene(model) != SCENE_BOARD)
            return REFUSE(&model->notice, ERROR_NO_GAME, "There is no board to move on.");
        if (request.as.move.typed_tiles.count > 0)
            return ask_for_tiles(model, request.as.move.typed_tiles);
        request.as.move.brief = false;
    }
    model_stop_browsing(model);
    game_ask(&model->game, request);
    return true;
}

static bool say_hello(struct model *model, struct request hello)
{
    if (!model_send(model, hello))
        return false;
    model_remember(model, hello.as.hello.key, hello.as.hello.name);
    if (hello.as.hello.key) {
        model_stop_browsing(model);
        feed_add(&model->feed, "* From now on you play under that key.");
    }
    return true;
}

static bool show_key(struct model *model)
{
    if (!*model->key)
        return REFUSE(&model->notice, ERROR_NOT_FOUND, "This server has given you no key.");
    buffer_printf(model_open_popup(model),
                  "Your key on this server:\n\n%s\n\nWhoever has it plays as you. To take your "
                  "records elsewhere, give it to the page, or type /key and then the key.",
                  model->key);
    return true;
}

static bool dispatch(struct model *model, struct request request)
{
    if (request.type == REQUEST_QUIT) {
        model_quit(model);
        return true;
    }
    if (request.type == REQUEST_HELLO)
        return say_hello(model, request);
    if (request.type == REQUEST_GHOST)
        return rejoin_race_ghost(model, request.as.result.result);
    const char *topic = request.type == REQUEST_HELP ? request.as.help.topic : NULL;
    if (request.type == REQUEST_EXPORT ||
        (topic && table_find_command(topic) == &request_table[REQUEST_EXPORT]))
        return REFUSE(&model->notice, ERROR_NOT_ALLOWED, "In a shell, run slidepuzzle --export.");
    if (request.type == REQUEST_HELP)
        return help_write_with_slashes(topic, model_open_popup(model), &model->notice);
    if (request.type == REQUEST_HINT || request.type == REQUEST_SOLVE)
        return hint_ask(model, request.type);
    if (strcmp(request_table[request.type].reply, response_table[RESPONSE_STATE].name) == 0)
        return ask_about_board(model, request);
    return model_send(model, request);
}

bool command_run(struct model *model, const char *line)
{
    bool is_command = *line == '/';
    if (!*ascii_skip_space(line + is_command))
        return true;
    // The one command of our own: /key shows the key, and /key KEY is short for /hello key KEY.
    bool is_key = strncasecmp(line, "/key", 4) == 0 && (!line[4] || ascii_is_space(line[4]));
    if (is_key && !*ascii_skip_space(line + 4))
        return show_key(model);

    struct buffer command = {0};
    struct arena arena = {0};
    struct request request;
    buffer_add_text(&command, is_key ? "hello " : "");
    buffer_printf(&command, "%s%s", is_command ? "" : "say ", line + is_command);
    bool was_sent =
        text_decode_request(command.bytes, command.length, &arena, &request, &model->notice) &&
        dispatch(model, request);
    arena_free(&arena);
    buffer_free(&command);
    return was_sent;
}
