#include "protocol/text/text_room.h"

#include <inttypes.h>

#include "common/render.h"
#include "protocol/messages/label.h"

static const char *standing_of(const struct room_player *player)
{
    if (!player->connected)
        return "offline";
    if (player->status)
        return player->status;
    if (player->ready)
        return "ready";
    return player->watch ? "watching" : "not ready";
}

static void write_players(const struct room_response *room, struct buffer *out)
{
    const struct room_player *players = room->players.items;
    for (size_t i = 0; i < room->players.count; i++) {
        const struct room_player *player = &players[i];
        bool is_host = room->host && strcmp(player->player, room->host) == 0;
        buffer_printf(out, "%s%s (%s%s%s", i > 0 ? ", " : "  ", player->player,
                      is_host ? "host, " : "",
                      player->ghost ? "ghost, "
                      : player->bot ? "bot, "
                                    : "",
                      standing_of(player));
        if (player->wins)
            buffer_printf(out, ", %s", render_count(player->wins, "win").text);
        buffer_add_char(out, ')');
    }
    if (room->unlisted)
        buffer_printf(out, ", and %s", render_count(room->unlisted, "more watcher").text);
    buffer_add_char(out, '\n');
}

static void write_summary(const struct room_response *room, struct buffer *out)
{
    buffer_printf(out, "Room %s: ", room->room);
    render_deal(out, room->rows, room->cols, NULL, room->shuffle);
    buffer_printf(out, "%s, limit %s\n", room->chosen_seed.value ? ", chosen seed" : "",
                  render_span(room->limit_ms).text);
    write_players(room, out);
    bool is_late = room->phase && strcmp(room->phase, phase_words[PHASE_WAITING]) != 0;
    if (!room->token && is_late && strcmp(room->phase, phase_words[PHASE_RACING]) == 0)
        buffer_add_text(out, "A race is on. Once you are out of it, ready asks for the next.\n");
    if (!room->token)
        return;
    buffer_printf(out,
                  "%s Also: name YOUR NAME, say HI, who.\n"
                  "Friends type: join %s\n"
                  "If you are cut off, connect again and type: resume %s\n",
                  is_late ? "A race is on. Type ready to be in the next." : "Type ready to race.",
                  room->room, room->token);
}

// Others' doings take one line, so that they do not push the board off the screen.
static void write_room(const struct room_response *room, struct buffer *out)
{
    if (room->note)
        buffer_printf(out, "* %s\n", room->note);
    else if (room->room)
        write_summary(room, out);
    else
        buffer_add_text(out, "You are in the lobby.\n");
}

static void write_standing(const struct standing *standing, int name_columns, struct buffer *out)
{
    buffer_printf(out, "%5s  %s%*s  ", standing->place ? render_place(standing->place).text : "-",
                  standing->player, name_columns - label_columns(standing->player), "");
    if (standing->place)
        buffer_printf(out, "%13s", render_time(standing->elapsed_ms).text);
    else
        buffer_printf(out, "%8s, %2" PRId64 "%%", standing->status, standing->percent);
    buffer_printf(out, "  %11s  %s%s\n", render_count(standing->moves, "move").text,
                  render_count(standing->wins, "win").text, standing->bot ? "  (bot)" : "");
}

static void write_results(const struct results_response *results, struct buffer *out)
{
    const struct standing *standings = results->standings.items;
    int name_columns = 0;
    for (size_t i = 0; i < results->standings.count; i++)
        if (label_columns(standings[i].player) > name_columns)
            name_columns = label_columns(standings[i].player);

    buffer_add_text(out, "\nResults (");
    render_deal(out, results->rows, results->cols, results->seed, results->shuffle);
    buffer_add_text(out, results->chosen_seed ? ", chosen by the host)\n" : ")\n");
    for (size_t i = 0; i < results->standings.count; i++)
        write_standing(&standings[i], name_columns, out);
    buffer_add_text(out, "Type ready for a rematch.\n");
}

void text_room_encode(const struct response *response, struct buffer *out)
{
    const union response_body *as = &response->as;
    switch (response->type) {
    case RESPONSE_ROOM:
        write_room(&as->room, out);
        break;
    case RESPONSE_COUNTDOWN:
        if (as->countdown.ms > 0)
            buffer_printf(out, "* The race starts in %s...\n", render_span(as->countdown.ms).text);
        break;
    case RESPONSE_RESULTS:
        write_results(&as->results, out);
        break;
    case RESPONSE_SAID:
        buffer_printf(out, "<%s> %s\n", as->said.player, as->said.text);
        break;
    default:
        break;
    }
}
