#include "client/view/rivals.h"

#include <stdio.h>

#include "client/state/challenge.h"
#include "client/view/board_view.h"
#include "client/view/text.h"
#include "common/render.h"
#include "protocol/messages/label.h"
#include "protocol/text/text_room.h"

enum {
    CARD_TEXT_ROWS = 2, // the name above the board, and the bar between them
    CARD_MIN_COLS = 11,
    LONE_CARD_COLS = 20,
    CARD_SPACING = 2,
    BAR_MIN_COLS = 8,
    BAR_MAX_COLS = 60,
    STATUS_COLS = 8,
};

struct rivals {
    const struct rival_board *each[ROOM_MAX_RIVALS];
    int count;
};

// Cards side by side and one above another. A tile of no rows stands for a mosaic.
struct grid {
    int across;
    int tile_rows;
    struct area board; // only its size counts
};

static struct rivals rivals_of(const struct model *model)
{
    if (challenge_ghost(model))
        return (struct rivals){{challenge_ghost(model)}, 1};
    struct rivals rivals = {0};
    for (size_t i = 0; i < model->room.rival_count; i++)
        if (strcmp(model->room.rivals[i].player, model->player) != 0)
            rivals.each[rivals.count++] = &model->room.rivals[i];
    return rivals;
}

int rivals_count(const struct model *model)
{
    return rivals_of(model).count;
}

static const char *name_of(const struct room *room, const struct rival_board *rival)
{
    return rival->is_challenger ? rival->player : room_name_of(room, rival->player);
}

static const char *tag_of(const struct room *room, const struct rival_board *rival)
{
    return rival->is_challenger ? "ghost" : room_bot_tag(room, rival->player);
}

static struct short_text describe_stage(const struct rival_board *rival)
{
    return rival->stage ? short_text(" %d/%d", rival->stage, rival->stages)
                        : (struct short_text){""};
}

struct status {
    struct phrase words;
    struct style style;
};

static struct status status_of(const struct room *room, const struct rival_board *rival)
{
    const struct room_player ghost = {.connected = true, .look_ms = rival->look_ms};
    const struct room_player *member =
        rival->is_challenger ? &ghost : room_member(room, rival->player);
    int place = rival->is_challenger ? 0 : room_place_of(room, rival->player);
    if (rival->finished_ms.given)
        return (struct status){render_time(rival->finished_ms.value), style_triumph};
    if (place)
        return (struct status){render_place(place), style_triumph};
    if (board_is_solved(rival->board))
        return (struct status){{"done"}, style_triumph};
    if (!member || (member != &ghost && room_has_status(room, rival->player, RACER_FORFEIT)))
        return (struct status){{"out"}, style_quiet};
    if (!member->connected)
        return (struct status){{"offline"}, style_warning};
    if (member->look_ms > LONG_LOOK_MS && rival->moves == 0)
        return (struct status){{"looking"}, style_quiet};
    struct status status = {.style = style_normal};
    snprintf(status.words.text, sizeof status.words.text, "%d%%", rival->percent);
    return status;
}

void rivals_describe(const struct model *model, struct buffer *text)
{
    struct rivals rivals = rivals_of(model);
    for (int i = 0; i < rivals.count; i++) {
        const char *tag = tag_of(&model->room, rivals.each[i]);
        buffer_printf(text, "%s%s ", text->length ? "  " : "",
                      name_of(&model->room, rivals.each[i]));
        if (*tag)
            buffer_printf(text, "(%s) ", tag);
        buffer_add_text(text, status_of(&model->room, rivals.each[i]).words.text);
        buffer_add_text(text, describe_stage(rivals.each[i]).text);
    }
}

// The rival's stage takes the end of the bar, and so does their lag if it is long enough.
static void draw_bar(int row, int col, int width, const struct room *room,
                     const struct rival_board *rival, struct canvas *canvas)
{
    struct short_text lag = room_describe_lag(room, " ", rival->player);
    struct short_text stage = describe_stage(rival);
    put_right(canvas, row, col + width, style_normal, stage.text);
    width -= label_columns(stage.text);
    if (*lag.text && !rival->is_challenger && width >= label_columns(lag.text) + BAR_MIN_COLS) {
        put_right(canvas, row, col + width, style_quiet, lag.text);
        width -= label_columns(lag.text);
    }
    canvas_repeat(canvas, row, col, width, (struct style){.ink = 240}, canvas->unicode ? "─" : "-");
    canvas_repeat(canvas, row, col, width * rival->percent / 100, style_triumph,
                  canvas->unicode ? "━" : "#");
}

static void draw_bars(const struct room *room, struct rivals rivals, struct area area,
                      struct canvas *canvas)
{
    int width = area.cols - 2 < BAR_MAX_COLS ? area.cols - 2 : BAR_MAX_COLS;
    int left = area_centre(area, width);
    int names = width / 3;
    for (int i = 0; i < rivals.count && i < area.rows; i++) {
        const struct rival_board *rival = rivals.each[i];
        struct status status = status_of(room, rival);
        put_tagged(canvas, (struct area){area.top + i, left, 1, names - 1}, style_strong,
                   name_of(room, rival), tag_of(room, rival));
        draw_bar(area.top + i, left + names, width - names - STATUS_COLS, room, rival, canvas);
        put_right(canvas, area.top + i, left + width, status.style, status.words.text);
    }
}

static void draw_caption(const struct room *room, const struct rival_board *rival, struct area card,
                         struct canvas *canvas)
{
    struct status status = status_of(room, rival);
    struct phrase moves = render_count(rival->moves, "move");
    int space = card.cols - label_columns(status.words.text) - 1;
    const char *tag = tag_of(room, rival);
    const char *name = name_of(room, rival);
    put_tagged(canvas, (struct area){card.top, card.left, 1, space}, style_strong, name, tag);
    if (label_columns(name) + label_columns(tag) + label_columns(moves.text) + 2 < space)
        put_right(canvas, card.top, card.left + space - 1, style_quiet, moves.text);
    put_right(canvas, card.top, card.left + card.cols, status.style, status.words.text);
    draw_bar(card.top + 1, card.left, card.cols, room, rival, canvas);
}

static void draw_card(const struct model *model, const struct rival_board *rival, struct grid grid,
                      struct area card, struct canvas *canvas)
{
    struct board_paint paint = {.by_rows = model->colour_by_rows};
    draw_caption(&model->room, rival, card, canvas);
    struct area area = {card.top + CARD_TEXT_ROWS, area_centre(card, grid.board.cols),
                        grid.board.rows, grid.board.cols};
    if (grid.tile_rows == 0) {
        board_mosaic_draw(rival->board, area, paint, canvas);
        return;
    }
    struct board_view view = {.down.start = area.top};
    board_view_fit(&view, rival->board, canvas, area);
    board_view_draw(&view, rival->board, paint, canvas);
}

static struct area card_of(struct grid grid)
{
    return (struct area){.rows = grid.board.rows + CARD_TEXT_ROWS,
                         .cols = grid.board.cols > CARD_MIN_COLS ? grid.board.cols : CARD_MIN_COLS};
}

static bool grid_fits(struct grid *grid, int count, struct area area)
{
    struct area card = card_of(*grid);
    grid->across = (area.cols + CARD_SPACING) / (card.cols + CARD_SPACING);
    if (grid->across > count)
        grid->across = count;
    return grid->across > 0 && (area.rows + 1) / (card.rows + 1) * grid->across >= count;
}

static bool choose_grid(struct grid *grid, struct rivals rivals, struct area area, int tile_rows,
                        const struct canvas *canvas)
{
    const struct board *board = rivals.each[0]->board;
    for (int i = 1; i < rivals.count; i++) // In a relay, the sizes differ.
        if (rivals.each[i]->board->rows > board->rows)
            board = rivals.each[i]->board;
    for (; tile_rows > 0; tile_rows--) {
        if (tile_rows > 1 && tile_rows % 2 && !canvas->unicode)
            continue;
        *grid = (struct grid){.tile_rows = tile_rows, .board = board_extent(board, tile_rows)};
        if (grid_fits(grid, rivals.count, area))
            return true;
    }
    grid->board.cols = board->cols * (render_tile_digits(board_cells(board)) + 1) - 1;
    if (grid_fits(grid, rivals.count, area))
        return true;
    *grid = (struct grid){.board = {.rows = (board->rows + 1) / 2, .cols = board->cols}};
    return canvas->unicode && canvas->colour && grid_fits(grid, rivals.count, area);
}

// A lone rival has space for a whole name and its tag.
static int lone_card_cols(const struct room *room, const struct rival_board *rival,
                          struct area area)
{
    int cols =
        label_columns(name_of(room, rival)) + 1 + label_columns(tag_of(room, rival)) + STATUS_COLS;
    cols = cols > LONE_CARD_COLS ? cols : LONE_CARD_COLS;
    return cols < area.cols ? cols : area.cols;
}

void rivals_draw(const struct model *model, struct area area, int tile_rows, struct canvas *canvas)
{
    struct rivals rivals = rivals_of(model);
    struct grid grid = {0};
    if (rivals.count == 0 || !choose_grid(&grid, rivals, area, tile_rows, canvas)) {
        draw_bars(&model->room, rivals, area, canvas);
        return;
    }
    struct area card = card_of(grid);
    int lone_cols = lone_card_cols(&model->room, rivals.each[0], area);
    if (rivals.count == 1 && card.cols < lone_cols)
        card.cols = lone_cols;
    int down = (rivals.count + grid.across - 1) / grid.across;
    int spacing = (area.cols - grid.across * card.cols) / grid.across > 6 ? 6 : CARD_SPACING;
    int top = area.top + (area.rows + 1 - down * (card.rows + 1)) / 2;
    int left = area_centre(area, grid.across * (card.cols + spacing) - spacing);
    for (int i = 0; i < rivals.count; i++) {
        card.top = top + i / grid.across * (card.rows + 1);
        card.left = left + i % grid.across * (card.cols + spacing);
        draw_card(model, rivals.each[i], grid, card, canvas);
    }
}
