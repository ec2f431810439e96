#include "client/input/prompt.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "client/state/hint.h"
#include "client/state/rejoin.h"
#include "common/ascii.h"
#include "common/move.h"
#include "protocol/messages/table.h"
#include "protocol/text/text.h"

enum {
    CONTROL_U = 21,
    UTF8_TAIL_MASK = 0xc0,
    UTF8_TAIL = 0x80,
};

void prompt_open(struct model *model, const char *start)
{
    model->prompt.is_open = true;
    model->prompt.is_refused = false;
    if (start)
        snprintf(model->prompt.text, sizeof model->prompt.text, "%s", start);
}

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
    struct buffer text = {0};
    buffer_printf(&text,
                  "Your key on this server:\n\n%s\n\nWhoever has it plays as you. To take your "
                  "records elsewhere, give it to the page, or type /key and then the key.",
                  model->key);
    feed_show_page(&model->feed, buffer_text(&text));
    buffer_free(&text);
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
    if (request.type == REQUEST_EXPORT)
        return REFUSE(&model->notice, ERROR_NOT_ALLOWED, "In a shell, run slidepuzzle --export.");
    if (request.type == REQUEST_HINT || request.type == REQUEST_SOLVE)
        return hint_ask(model, request.type);
    if (strcmp(request_table[request.type].reply, response_table[RESPONSE_STATE].name) == 0)
        return ask_about_board(model, request);
    return model_send(model, request);
}

static bool submit(struct model *model, const char *line)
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

static void erase_character(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && ((unsigned char)text[--length] & UTF8_TAIL_MASK) == UTF8_TAIL)
        continue;
    text[length] = '\0';
}

static void add_byte(struct model *model, char byte)
{
    size_t length = strlen(model->prompt.text);
    if (length < PROMPT_MAX_BYTES)
        memcpy(model->prompt.text + length, (const char[]){byte, '\0'}, 2);
    else
        problem_set(&model->notice, ERROR_TOO_LONG, "A line holds %d bytes.", PROMPT_MAX_BYTES);
}

static bool is_erasing(struct key key)
{
    return key.character == '\b' || key.character == KEY_DELETE;
}

static bool is_enter(struct key key)
{
    return key.character == '\r' || key.character == '\n';
}

static void discard(struct prompt *prompt)
{
    prompt->is_open = prompt->is_refused = false;
    prompt->text[0] = '\0';
}

void prompt_give_way(struct prompt *prompt, struct key key)
{
    bool is_editing =
        is_erasing(key) || is_enter(key) || key.character == CONTROL_U || key.kind == KEY_ESCAPE;
    if (prompt->is_refused && *prompt->text == '/' && !is_editing)
        discard(prompt);
}

// A line that is refused stays, to be mended.
void prompt_press(struct model *model, struct key key)
{
    struct prompt *prompt = &model->prompt;
    model->notice.message[0] = '\0';
    prompt->is_refused = is_enter(key) && !submit(model, ascii_skip_space(prompt->text));
    if (key.kind == KEY_ESCAPE || (is_enter(key) && !prompt->is_refused)) {
        discard(prompt);
    } else if (is_erasing(key)) {
        prompt->is_open = *prompt->text != '\0';
        erase_character(prompt->text);
    } else if (key.character == CONTROL_U) {
        prompt->text[0] = '\0';
    } else if ((unsigned char)key.character >= ' ') {
        add_byte(model, key.character);
    }
}
