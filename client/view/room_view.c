#include "client/view/room_view.h"

#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

#include "client/view/text.h"
#include "common/render.h"
#include "protocol/messages/label.h"

enum {
    ROSTER_COLS = 46,
    STANDINGS_COLS = 70,
    HEADING_ROWS = 3,
    INVITATION_ROWS = 5,
    // Each with the space before it.
    PLACE_COLS = 5,
    STATUS_COLS = 11,
    WINS_COLS = 9,
    TIME_COLS = 14,
    MOVES_COLS = 12,
    MIN_NAME_COLS = 8,
};

// A table, with a heading and a footing where there is space for them.
struct panel {
    struct area whole;
    struct area table;
    bool has_heading;
    bool has_footing;
};

static struct panel panel_in(struct area area, int count, int width, int footing_rows)
{
    struct panel panel = {.has_heading = area.rows >= HEADING_ROWS + (count < 3 ? count : 3)};
    int above = panel.has_heading ? HEADING_ROWS : 0;
    panel.has_footing = above + count + footing_rows <= area.rows;
    int rows = count < area.rows - above ? count : area.rows - above;
    int height = above + rows + (panel.has_footing ? footing_rows : 0);
    int cols = width < area.cols - 2 ? width : area.cols - 2;
    panel.whole =
        (struct area){area.top + (area.rows - height) / 2, area_centre(area, cols), height, cols};
    panel.table = (struct area){panel.whole.top + above, panel.whole.left, rows, cols};
    return panel;
}

static bool is_self(const struct model *model, const char *player)
{
    return strcmp(player, model->player) == 0;
}

// When a list is too long, its last row goes to us if we are further down.
static int index_for_row(int row, int rows, int own_index)
{
    return row == rows - 1 && own_index > row ? own_index : row;
}

// A bot in the standings may have left the room.
static const char *bot_tag(const struct model *model, const char *player)
{
    const char *tag = room_bot_tag(&model->room, player);
    return *tag ? tag : "bot";
}

static void draw_name(const struct model *model, const char *player, bool is_bot, struct area line,
                      struct canvas *canvas)
{
    bool shows_host = room_is_hosted_by(&model->room, player) &&
                      label_columns(player) + label_columns(" host") <= line.cols;
    const char *role = shows_host ? "host" : "";
    put_tagged(canvas, line, is_self(model, player) ? style_strong : style_normal, player,
               is_bot ? bot_tag(model, player) : role);
}

// Columns are taken from the right, for as long as the name keeps its share.
static void draw_column(struct area *line, int width, struct style style, const char *text,
                        struct canvas *canvas)
{
    if (line->cols - width < MIN_NAME_COLS)
        return;
    put_right(canvas, line->top, line->left + line->cols, style, text);
    line->cols -= width;
}

static void draw_status(const struct room_player *member, struct area *line, struct canvas *canvas)
{
    if (!member)
        draw_column(line, STATUS_COLS, style_quiet, "left", canvas);
    else if (!member->connected)
        draw_column(line, STATUS_COLS, style_warning, "offline", canvas);
    else if (member->ready)
        draw_column(line, STATUS_COLS, style_triumph, "ready", canvas);
    else
        draw_column(line, STATUS_COLS, style_quiet, member->watch ? "watching" : "not ready",
                    canvas);
}

static void draw_wins(int64_t wins, struct area *line, struct canvas *canvas)
{
    draw_column(line, WINS_COLS, wins ? style_normal : style_quiet, render_count(wins, "win").text,
                canvas);
}

static void add_shell_word(const char *word, struct buffer *text)
{
    static const char safe[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.:";
    const char *quote = word[strspn(word, safe)] ? "'" : "";
    buffer_add_text(text, quote);
    for (; *word; word++)
        buffer_add_text(text, *word == '\'' ? "'\\''" : (const char[]){*word, '\0'});
    buffer_add_text(text, quote);
}

static bool is_loopback(const char *address)
{
    return strcasecmp(address, "localhost") == 0 || strncmp(address, "127.", 4) == 0 ||
           strcmp(address, "::1") == 0;
}

static void draw_invitation(const struct model *model, struct area area, int row,
                            struct canvas *canvas)
{
    const struct settings *settings = model->settings;
    struct buffer text = {0};
    put_centred(canvas, area, row, style_quiet, "Friends join with");
    buffer_printf(&text, "slidepuzzle %s", settings->address);
    if (settings->port != DEFAULT_PORT)
        buffer_printf(&text, " %d", settings->port);
    buffer_add_text(&text, " --room ");
    add_shell_word(model->room.roster.room, &text);
    put_centred(canvas, area, row + 1, style_strong, buffer_text(&text));

    text.length = 0;
    buffer_printf(&text, "or nc %s %d, and type: join %s", settings->address, settings->port,
                  model->room.roster.room);
    put_centred(canvas, area, row + 2, style_quiet, buffer_text(&text));

    text.length = 0;
    buffer_printf(&text, "From elsewhere, use this machine's address in place of %s.",
                  settings->address);
    if (is_loopback(settings->address))
        put_centred(canvas, area, row + 3, style_quiet, buffer_text(&text));
    buffer_free(&text);
}

static void describe_deal(struct buffer *text, int64_t rows, int64_t cols, const char *seed,
                          int64_t shuffle)
{
    bool is_easy = shuffle == deal_easy_shuffle((int)rows, (int)cols);
    render_deal(text, rows, cols, seed, is_easy ? 0 : shuffle);
    buffer_add_text(text, is_easy ? ", easy" : "");
}

static void draw_member(const struct model *model, const struct room_player *member,
                        struct area line, struct canvas *canvas)
{
    draw_status(member, &line, canvas);
    draw_wins(member->wins, &line, canvas);
    draw_name(model, member->player, member->bot, line, canvas);
}

static void draw_room_heading(const struct room_response *roster, struct area area, int row,
                              struct canvas *canvas)
{
    struct buffer text = {0};
    buffer_printf(&text, "Room %s", roster->room);
    put_centred(canvas, area, row, style_triumph, buffer_text(&text));
    text.length = 0;
    describe_deal(&text, roster->rows, roster->cols, NULL, roster->shuffle);
    buffer_printf(&text, "%s, limit %s", roster->chosen_seed.value ? ", chosen seed" : "",
                  render_span(roster->limit_ms).text);
    put_centred(canvas, area, row + 1, style_quiet, buffer_text(&text));
    buffer_free(&text);
}

struct area room_view_draw(const struct model *model, struct area area, struct canvas *canvas)
{
    const struct room_response *roster = &model->room.roster;
    const struct room_player *members = roster->players.items;
    const struct room_player *self = room_member(&model->room, model->player);
    struct panel panel = panel_in(area, (int)roster->players.count, ROSTER_COLS, INVITATION_ROWS);
    if (panel.has_heading)
        draw_room_heading(roster, area, panel.whole.top, canvas);
    for (int row = 0; row < panel.table.rows; row++) {
        const struct room_player *member =
            &members[index_for_row(row, panel.table.rows, self ? (int)(self - members) : 0)];
        struct area line = {panel.table.top + row, panel.table.left, 1, panel.table.cols};
        draw_member(model, member, line, canvas);
    }
    if (panel.has_footing)
        draw_invitation(model, area, panel.table.top + panel.table.rows + 1, canvas);
    return panel.whole;
}

static const char *seed_origin(const struct room *room)
{
    const struct standing *standings = room->results.standings.items;
    for (size_t i = 0; i < room->results.standings.count; i++)
        if (strcmp(room_bot_tag(room, standings[i].player), "ghost") == 0)
            return ", the ghost's board";
    return room->results.chosen_seed ? ", chosen seed" : "";
}

static void draw_results_heading(const struct model *model, struct area area, int row,
                                 struct canvas *canvas)
{
    const struct results_response *results = &model->room.results;
    const struct standing *first = results->standings.items;
    struct buffer text = {0};
    if (!first->place)
        buffer_add_text(&text, "Nobody finished.");
    else if (is_self(model, first->player))
        buffer_add_text(&text, "You win!");
    else if (first->bot)
        buffer_printf(&text, "%s (%s) wins!", first->player, bot_tag(model, first->player));
    else
        buffer_printf(&text, "%s wins!", first->player);
    put_centred(canvas, area, row, style_triumph, buffer_text(&text));
    text.length = 0;
    describe_deal(&text, results->rows, results->cols, results->seed, results->shuffle);
    buffer_add_text(&text, seed_origin(&model->room));
    put_centred(canvas, area, row + 1, style_quiet, buffer_text(&text));
    buffer_free(&text);
}

static void draw_standing(const struct model *model, const struct standing *standing,
                          struct area line, struct canvas *canvas)
{
    struct style style = is_self(model, standing->player) ? style_strong : style_normal;
    struct phrase time = render_time(standing->elapsed_ms);
    if (!standing->place)
        snprintf(time.text, sizeof time.text, "%s, %" PRId64 "%%", standing->status,
                 standing->percent);
    canvas_put(canvas, line.top, line.left, standing->place == 1 ? style_triumph : style,
               standing->place ? render_place(standing->place).text : " -");
    line.left += PLACE_COLS;
    line.cols -= PLACE_COLS;

    // The time is the last thing to give way.
    int spare = line.cols - MIN_NAME_COLS - TIME_COLS;
    if (spare >= WINS_COLS + STATUS_COLS)
        draw_status(room_member(&model->room, standing->player), &line, canvas);
    if (spare >= WINS_COLS)
        draw_wins(standing->wins, &line, canvas);
    if (spare >= WINS_COLS + STATUS_COLS + MOVES_COLS)
        draw_column(&line, MOVES_COLS, style, render_count(standing->moves, "move").text, canvas);
    draw_column(&line, spare >= 0 ? TIME_COLS : label_columns(time.text) + 1, style, time.text,
                canvas);
    draw_name(model, standing->player, standing->bot, line, canvas);
}

static bool has_standing(const struct room *room, const char *player)
{
    const struct standing *standings = room->results.standings.items;
    for (size_t i = 0; i < room->results.standings.count; i++)
        if (strcmp(standings[i].player, player) == 0)
            return true;
    return false;
}

// Those who were not in the race, since the rematch may wait for them. Returns how many there are;
// in an area with no rows it only counts them.
static int draw_newcomers(const struct model *model, struct area area, struct canvas *canvas)
{
    const struct room_player *members = model->room.roster.players.items;
    int count = 0;
    for (size_t i = 0; i < model->room.roster.players.count; i++) {
        if (has_standing(&model->room, members[i].player))
            continue;
        struct area line = {area.top + count, area.left + PLACE_COLS, 1, area.cols - PLACE_COLS};
        if (count++ < area.rows)
            draw_member(model, &members[i], line, canvas);
    }
    return count;
}

struct area results_view_draw(const struct model *model, struct area area, struct canvas *canvas)
{
    const struct standing *standings = model->room.results.standings.items;
    int count = (int)model->room.results.standings.count;
    int own_index = 0;
    for (int i = 0; i < count; i++)
        if (is_self(model, standings[i].player))
            own_index = i;

    int newcomers = draw_newcomers(model, (struct area){0}, canvas);
    struct panel panel = panel_in(area, count + newcomers, STANDINGS_COLS, 0);
    if (panel.has_heading)
        draw_results_heading(model, area, panel.whole.top, canvas);
    for (int row = 0; row < panel.table.rows && row < count; row++)
        draw_standing(model, &standings[index_for_row(row, panel.table.rows, own_index)],
                      (struct area){panel.table.top + row, panel.table.left, 1, panel.table.cols},
                      canvas);
    struct area rest = {panel.table.top + count, panel.table.left, panel.table.rows - count,
                        panel.table.cols};
    draw_newcomers(model, rest, canvas);
    return panel.whole;
}

bool room_view_describe(const struct model *model, struct buffer *text)
{
    const struct room_player *members = model->room.roster.players.items;
    const char *awaited = NULL;
    int racers = 0;
    int ready = 0;
    for (size_t i = 0; i < model->room.roster.players.count; i++) {
        if (members[i].watch || !members[i].connected)
            continue;
        racers++;
        ready += members[i].ready;
        awaited = members[i].ready ? awaited : members[i].player;
    }
    if (racers < 2)
        buffer_add_text(text, "Waiting for someone to race.");
    else if (ready == racers - 1 && awaited)
        buffer_printf(text, "Waiting for %s.", is_self(model, awaited) ? "you" : awaited);
    else
        buffer_printf(text, "%d of %d are ready.", ready, racers);
    return racers >= 2 && !model->rejoin.watch && !model_is_ready_to_race(model);
}
