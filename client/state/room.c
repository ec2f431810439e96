#include "client/state/room.h"

#include <stdio.h>
#include <stdlib.h>

#include "protocol/json/json.h"
#include "protocol/text/text_races.h"

static void forget_rivals(struct room *room)
{
    while (room->rival_count > 0)
        free(room->rivals[--room->rival_count].board);
}

void room_clear(struct room *room)
{
    forget_rivals(room);
    panel_clear(&room->table);
    arena_free(&room->roster_arena);
    arena_free(&room->results_arena);
    arena_free(&room->match_arena);
    memset(room, 0, sizeof *room);
}

const struct room_player *room_member(const struct room *room, const char *player)
{
    const struct room_player *members = room->roster.players.items;
    for (size_t i = 0; i < room->roster.players.count; i++)
        if (strcmp(members[i].player, player) == 0)
            return &members[i];
    return NULL;
}

const char *room_name_of(const struct room *room, const char *player)
{
    const struct room_player *member = room_member(room, player);
    return member ? SHOWN_NAME(member) : player;
}

bool room_changes_only_readiness(const struct room *room, const struct room_response *roster)
{
    const struct room_player *players = roster->players.items;
    bool has_changed = false;
    for (size_t i = 0; i < roster->players.count; i++) {
        const struct room_player *old = room_member(room, players[i].player);
        if (!old || old->watch != players[i].watch || old->connected != players[i].connected)
            return false;
        has_changed = has_changed || old->ready != players[i].ready;
    }
    return has_changed && roster->players.count == room->roster.players.count;
}

static bool is_same(const char *one, const char *other)
{
    return one && other && strcmp(one, other) == 0;
}

bool room_is_hosted_by(const struct room *room, const char *player)
{
    return is_same(room->roster.host, player);
}

const char *room_bot_tag(const struct room *room, const char *player)
{
    const struct room_player *member = room_member(room, player);
    if (!member || !member->bot)
        return "";
    return member->ghost ? "ghost" : "bot";
}

struct short_text room_describe_lag(const struct room *room, const char *prefix, const char *player)
{
    const struct room_player *member = room_member(room, player);
    if (!member || !member->lag_ms.given)
        return (struct short_text){""};
    return short_text("%slag %d ms", prefix, (int)member->lag_ms.value);
}

bool room_has_status(const struct room *room, const char *player, enum racer_status status)
{
    const struct room_player *member = room_member(room, player);
    return member && is_same(member->status, racer_status_words[status]);
}

struct short_text room_describe_race(const struct room *room, const char *prefix)
{
    const struct room_response *roster = &room->roster;
    int number = room_is_in_match(room) ? (int)roster->raced + 1 : 1;
    if (roster->races)
        return short_text("%srace %d of %d", prefix, number, (int)roster->races);
    if (roster->first_to)
        return short_text("%srace %d, first to %d", prefix, number, (int)roster->first_to);
    return (struct short_text){""};
}

int64_t room_count_wins(const struct room *room)
{
    const struct room_player *players = room->roster.players.items;
    const struct absent_member *absent = room->roster.absent.items;
    int64_t wins = 0;
    for (size_t i = 0; i < room->roster.players.count; i++)
        wins += players[i].bot ? 0 : players[i].wins;
    for (size_t i = 0; i < room->roster.absent.count; i++)
        wins += absent[i].wins;
    return wins;
}

void room_note_place(struct room *room, const char *player, int64_t place)
{
    if (place > 0 && place <= ROOM_MAX_RIVALS)
        snprintf(room->placed[place - 1], sizeof room->placed[0], "%s", player);
}

int room_place_of(const struct room *room, const char *player)
{
    for (int i = 0; i < ROOM_MAX_RIVALS; i++)
        if (is_same(room->placed[i], player))
            return i + 1;
    return 0;
}

// A trip through the codec copies every field, also those that are added later.
static union response_body copy_body(const struct response *response, struct arena *arena)
{
    struct buffer line = {0};
    struct response copy;
    struct problem problem;
    json_encode_response(response, &line);
    arena_reset(arena);
    if (!json_decode_response(buffer_text(&line), line.length, arena, &copy, &problem))
        memset(&copy, 0, sizeof copy);
    buffer_free(&line);
    return copy.as;
}

static void rename_player(struct room *room, const char *old, const struct room_player *renamed)
{
    for (size_t i = 0; i < room->rival_count; i++)
        if (is_same(room->rivals[i].player, old))
            snprintf(room->rivals[i].player, sizeof room->rivals[i].player, "%s", renamed->player);
    room_note_place(room, renamed->player, room_place_of(room, old));
    struct match_standing *entries = (struct match_standing *)room->match.standings.items;
    for (size_t i = 0; i < room->match.standings.count; i++)
        if (is_same(entries[i].player, old))
            entries[i].player = entries[i].name =
                arena_copy_text(&room->match_arena, renamed->player, strlen(renamed->player));

    struct list *list = &room->results.standings;
    if (list->count == 0)
        return;
    struct arena *arena = &room->results_arena;
    size_t size = list->count * sizeof(struct standing);
    struct standing *standings = memcpy(arena_take(arena, size), list->items, size);
    list->items = standings;
    for (size_t i = 0; i < list->count; i++) {
        if (!is_same(standings[i].player, old))
            continue;
        standings[i].player = arena_copy_text(arena, renamed->player, strlen(renamed->player));
        standings[i].name = NULL;
    }
}

// A new name brings a new handle. Seats keep their order, so a stranger in the place of someone who
// is no longer listed is that same person.
static void follow_rename(struct room *room, const struct room_response *roster)
{
    const struct room_player *before = room->roster.players.items;
    const struct room_player *after = roster->players.items;
    size_t changed = 0;
    size_t changes = 0;
    if (roster->players.count != room->roster.players.count)
        return;
    for (size_t i = 0; i < roster->players.count; i++) {
        if (!is_same(before[i].player, after[i].player)) {
            changed = i;
            changes++;
        }
    }
    if (changes == 1 && before[changed].wins == after[changed].wins &&
        before[changed].bot == after[changed].bot)
        rename_player(room, before[changed].player, &after[changed]);
}

void room_take_roster(struct room *room, const struct response *response, int64_t now)
{
    if (!is_same(room->roster.room, response->as.room.room))
        room_clear(room);
    follow_rename(room, &response->as.room);
    room->roster = copy_body(response, &room->roster_arena).room;
    if (!is_same(room->roster.match, room->match.match))
        room->match = (struct match_response){0};

    room->next_at = room->roster.next_ms ? now + room->roster.next_ms : 0;

    enum room_phase phase = PHASE_WAITING;
    for (enum room_phase known = 0; known < PHASE_COUNT; known++)
        if (is_same(room->roster.phase, phase_words[known]))
            phase = known;
    if (phase != PHASE_WAITING) {
        room->results.standings.count = 0;
        room->head_to_head.text[0] = '\0';
        room->bot_offer_at = 0;
    }
    if (phase != PHASE_RACING) {
        forget_rivals(room);
        memset(room->placed, 0, sizeof room->placed);
    }
    if (phase == PHASE_WAITING)
        room->go_at = 0;
    // The roster says racing just before `go` brings the board: hold the countdown until then.
    if (phase != PHASE_RACING || room->phase != PHASE_COUNTDOWN)
        room->phase = phase;
}

void rival_board_fill(struct rival_board *rival, const struct progress_player *racer,
                      struct shape size)
{
    struct problem problem;
    if (racer->rows)
        size = (struct shape){.rows = (int)racer->rows, .cols = (int)racer->cols};
    free(rival->board);
    *rival =
        (struct rival_board){.board = board_from_tiles(size.rows, size.cols, racer->tiles.cells,
                                                       racer->tiles.count, &problem),
                             .moves = racer->moves,
                             .percent = (int)racer->percent,
                             .stage = (int)racer->stage,
                             .stages = (int)racer->stages};
    snprintf(rival->player, sizeof rival->player, "%s", racer->player);
}

static void add_rival(struct room *room, const struct progress_player *racer)
{
    if (room->rival_count == ROOM_MAX_RIVALS)
        return;
    struct rival_board rival = {0};
    rival_board_fill(
        &rival, racer,
        (struct shape){.rows = (int)room->roster.rows, .cols = (int)room->roster.cols});
    if (rival.board)
        room->rivals[room->rival_count++] = rival;
}

static void take_progress(struct room *room, const struct progress_response *progress, int64_t now)
{
    const struct room_player *members = room->roster.players.items;
    const struct progress_player *racers = progress->players.items;
    forget_rivals(room);
    for (size_t i = 0; i < room->roster.players.count; i++)
        for (size_t j = 0; j < progress->players.count; j++)
            if (is_same(members[i].player, racers[j].player))
                add_rival(room, &racers[j]);
    room->phase = PHASE_RACING;
    room->go_at = now - progress->elapsed_ms;
}

static void take_go(struct room *room, const struct state_response *go, int64_t now)
{
    const struct room_player *members = room->roster.players.items;
    forget_rivals(room);
    for (size_t i = 0; i < room->roster.players.count; i++)
        if (members[i].status)
            add_rival(room, &(struct progress_player){members[i].player, go->tiles,
                                                      .stage = go->stage, .stages = go->stages});
    room->phase = PHASE_RACING;
    room->go_at = now;
}

static void take_head_to_head(struct room *room, const struct rival_score *rival)
{
    struct buffer line = {0};
    text_races_head_to_head(rival, &line);
    room->head_to_head = short_text("%s", buffer_text(&line) + strlen("* "));
    buffer_free(&line);
}

// A server that stops sends no roster after the results.
static void take_results(struct room *room, const struct response *response)
{
    room->results = copy_body(response, &room->results_arena).results;
    if (room->phase != PHASE_RACING)
        return;
    room->phase = PHASE_WAITING;
    struct room_player *players = (struct room_player *)room->roster.players.items;
    for (size_t i = 0; i < room->roster.players.count; i++)
        players[i].status = NULL;
}

static void take_match(struct room *room, const struct response *response, int64_t now)
{
    room->match = copy_body(response, &room->match_arena).match;
    room->next_at = room->match.next_ms ? now + room->match.next_ms : 0;
    room->roster.raced = room->match.race;
}

void room_receive(struct room *room, const struct response *response, int64_t now)
{
    const union response_body *as = &response->as;
    if (response->type == RESPONSE_MATCH)
        take_match(room, response, now);
    else if (response->type == RESPONSE_COUNTDOWN)
        room->go_at = now + as->countdown.ms;
    else if (response->type == RESPONSE_GO)
        take_go(room, &as->state, now);
    else if (response->type == RESPONSE_STATE && as->state.race &&
             is_same(room->roster.phase, phase_words[PHASE_RACING]))
        room->phase = PHASE_RACING; // we were away at GO
    else if (response->type == RESPONSE_PROGRESS)
        take_progress(room, &as->progress, now);
    else if (response->type == RESPONSE_RESULTS)
        take_results(room, response);
    else if (response->type == RESPONSE_HEAD_TO_HEAD)
        take_head_to_head(room, &as->head_to_head);
    else if (response->type == RESPONSE_SOLVED)
        room_note_place(room, as->solved.player, as->solved.place);
}
