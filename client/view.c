#include "client/view.h"

#include "common/render.h"
#include "common/rng.h"
#include "protocol/label.h"

enum {
    CELEBRATION_MS = 2400,
    // Rows around the board. Tight: counters, message, legend. Roomy adds title, spaces and feed.
    TIGHT_ROWS = 3,
    ROOMY_ROWS = 8,
    LEGEND_SPACING = 2,
};

static const struct style normal = {0};
static const struct style strong = {.bold = true};
static const struct style quiet = {.ink = 244};
static const struct style warning = {.ink = 167, .bold = true};
static const struct style triumph = {.ink = 36, .bold = true};

static int centre(const struct canvas *canvas, int width)
{
    return width < canvas->cols ? (canvas->cols - width) / 2 : 0;
}

// Text that is too long is cut between words: half a seed or a time would mislead.
static void put_centred(struct canvas *canvas, int row, struct style style, const char *text)
{
    static const char ellipsis[] = " ...";
    struct buffer line = {0};
    buffer_add_text(&line, text);
    if (label_columns(text) > canvas->cols) {
        line.length = label_fit_columns(text, canvas->cols - label_columns(ellipsis));
        while (line.length > 0 && text[line.length] != ' ')
            line.length--;
        buffer_add_text(&line, ellipsis);
    }
    const char *fitted = buffer_text(&line);
    canvas_put(canvas, row, centre(canvas, label_columns(fitted)), style, fitted);
    buffer_free(&line);
}

// Counts from 1, and is 0 outside a celebration.
static int celebration_frame(const struct game *game, int64_t now)
{
    int64_t since = now - game->solved_at;
    return game_is_solved(game) && since < CELEBRATION_MS ? (int)(since / VIEW_FRAME_MS) + 1 : 0;
}

bool view_is_moving(const struct model *model, int64_t now)
{
    const struct game *game = &model->game;
    return game_is_solved(game) ? celebration_frame(game, now) > 0 : game->started;
}

static void draw_title(const struct model *model, struct canvas *canvas)
{
    int col = 1;
    for (const char *letter = "slidepuzzle"; *letter; letter++) {
        struct style style = {.ink = rainbow_colour(col - 1), .bold = true};
        col = canvas_put(canvas, 0, col, style, (const char[]){*letter, '\0'});
    }

    const struct deal *deal = &model->game.deal;
    col = canvas_put(canvas, 0, col + 2, quiet, render_size(deal->rows, deal->cols).text);
    if (*deal->seed) {
        col = canvas_put(canvas, 0, col, quiet, deal->shuffle ? ", easy, seed " : ", seed ");
        col = canvas_put(canvas, 0, col, normal, deal->seed);
    }
    int name_col = canvas->cols - label_columns(model->player) - 1;
    if (name_col > col + 1)
        canvas_put(canvas, 0, name_col, normal, model->player);
}

// Each counter is anchored at the middle, so that one does not jostle the other as it grows.
static void draw_counters(const struct game *game, int64_t now, int row, struct canvas *canvas)
{
    struct phrase moves = render_count(game->moves, "move");
    int col = canvas->cols / 2 - 2 - label_columns(moves.text);
    struct style style = game->started ? strong : quiet;
    col = canvas_put(canvas, row, col > 0 ? col : 0, style, moves.text);
    canvas_put(canvas, row, col + 3, style, render_time(game_elapsed_ms(game, now)).text);
}

static void describe_win(const struct game *game, int width, struct buffer *text)
{
    buffer_printf(text, "Solved in %s, %s!", render_count(game->moves, "move").text,
                  render_time(game->final_ms).text);
    size_t brief = text->length;
    if (game->final_ms > 0)
        buffer_printf(text, " %.1f moves a second.",
                      1000.0 * (double)game->moves / (double)game->final_ms);
    if (text->length > (size_t)width)
        text->length = brief;
}

static void describe_scroll(const char *noun, const struct axis *axis, int total,
                            struct buffer *text)
{
    if (axis->count < total)
        buffer_printf(text, "%s%s %d-%d of %d", text->length ? ", " : "", noun, axis->first + 1,
                      axis->first + axis->count, total);
}

static void describe_play(const struct model *model, const struct board_view *board, bool roomy,
                          struct buffer *text)
{
    describe_scroll("rows", &board->down, model->game.shown->rows, text);
    describe_scroll("columns", &board->across, model->game.shown->cols, text);
    if (!roomy && *model->feed[0])
        buffer_printf(text, "%s%s", text->length ? "  " : "", model->feed[0]);
    if (text->length == 0 && !model->game.started)
        buffer_add_text(text, "Slide the tiles into order.");
}

static void draw_message(const struct model *model, const struct board_view *board, bool roomy,
                         int row, struct canvas *canvas)
{
    struct buffer text = {0};
    struct style style = quiet;
    if (*model->notice.message) {
        style = warning;
        buffer_add_text(&text, model->notice.message);
    } else if (game_is_solved(&model->game)) {
        style = triumph;
        describe_win(&model->game, canvas->cols, &text);
    } else if (model->typed_tile) {
        style = strong;
        buffer_printf(&text, "Tile %d_  (more digits, or Enter)", model->typed_tile);
    } else {
        describe_play(model, board, roomy, &text);
    }
    put_centred(canvas, row, style, buffer_text(&text));
    buffer_free(&text);
}

struct legend_entry {
    const char *keys;
    const char *meaning;
};

// Entries come in order of need: those that do not fit are left out.
static void draw_entries(const struct legend_entry *entries, size_t count, struct canvas *canvas)
{
    int width = -LEGEND_SPACING;
    size_t fitting = 0;
    for (; fitting < count; fitting++) {
        int more = LEGEND_SPACING + label_columns(entries[fitting].keys) + 1 +
                   label_columns(entries[fitting].meaning);
        if (width + more > canvas->cols)
            break;
        width += more;
    }
    int col = centre(canvas, width);
    for (size_t i = 0; i < fitting; i++) {
        col = canvas_put(canvas, canvas->rows - 1, col, strong, entries[i].keys) + 1;
        col = canvas_put(canvas, canvas->rows - 1, col, quiet, entries[i].meaning) + LEGEND_SPACING;
    }
}

static void draw_legend(const struct model *model, struct canvas *canvas)
{
    static const struct legend_entry won[] = {
        {"Space", "next game"}, {"q", "quit"}, {"r", "same board again"}};
    const struct legend_entry playing[] = {
        {canvas->cols >= 76 ? "arrows/1-9/click" : "arrows", model->invert ? "move gap" : "slide"},
        {"q", "quit"},
        {"n", "new"},
        {"u", "undo"},
        {"r", "restart"},
        {"i", "invert"},
        {"c", "colours"},
    };
    if (game_is_solved(&model->game))
        draw_entries(won, COUNT_OF(won), canvas);
    else
        draw_entries(playing, COUNT_OF(playing) - !canvas->colour, canvas);
}

// It falls on both sides of the board.
static void draw_confetti(const struct board_view *board, int frame, struct canvas *canvas)
{
    static const char *const shapes[] = {"*", "+", "'", "•", "▪", "◆"};
    int height = board->down.count * board->down.pitch;
    struct rng rng = {0};
    for (int col = 0; col < board->across.start - 2; col++) {
        for (int side = 0; side < 2; side++) {
            int speed = 2 + rng_below(&rng, 3);
            int fallen = (frame * speed - rng_below(&rng, 60) + 20) * height / 60;
            const char *shape = shapes[rng_below(&rng, canvas->unicode ? 6 : 3)];
            struct style style = {.ink = rainbow_colour(rng_below(&rng, 64))};
            if (fallen > 0 && fallen <= height)
                canvas_put(canvas, board->down.start + fallen - 1,
                           side ? canvas->cols - 1 - col : col, style, shape);
        }
    }
}

static void draw_feed(const struct model *model, int top, struct canvas *canvas)
{
    int room = canvas->rows - 1 - top;
    for (int i = 0; i < room && i < FEED_LENGTH; i++)
        put_centred(canvas, top + i, i == 0 ? normal : quiet, model->feed[i]);
}

void view_draw(const struct model *model, int64_t now, struct board_view *board,
               struct canvas *canvas)
{
    const struct game *game = &model->game;
    canvas_clear(canvas);
    if (!game->shown) {
        put_centred(canvas, canvas->rows / 2, quiet, "Dealing...");
        return;
    }

    bool roomy = game->shown->rows + ROOMY_ROWS <= canvas->rows;
    int room = canvas->rows - (roomy ? ROOMY_ROWS : TIGHT_ROWS);
    board_view_fit(board, game->shown, canvas, room);
    int height = board->down.count * board->down.pitch;
    int top = (roomy ? 2 : 0) + (room > height ? (room - height) / 2 : 0);
    board->down.start = top + (roomy ? 2 : 1);
    int below = board->down.start + height;

    int frame = celebration_frame(game, now);
    draw_counters(game, now, top, canvas);
    board_view_draw(board, game->shown, (struct board_paint){model->colour_by_rows, frame}, canvas);
    if (frame)
        draw_confetti(board, frame, canvas);
    draw_message(model, board, roomy, below, canvas);
    if (below < canvas->rows - 1)
        draw_legend(model, canvas);
    if (roomy) {
        draw_title(model, canvas);
        draw_feed(model, below + 1, canvas);
    }
}
