// `setup`: the host's choice of board, and what becomes of the room.
#include <stdio.h>
#include <stdlib.h>

#include "common/render.h"
#include "server/game/requests/checks.h"
#include "server/game/requests/handlers.h"
#include "server/game/room/match_play.h"
#include "server/game/room/room_saves.h"
#include "server/game/room/tally.h"

enum {
    MAX_KEPT_BY_PLAYER = 20,
    MAX_KEPT = 100000,
    // This is more than a room ever takes of the disk. At the default budget, it stops one address
    // from keeping more than a third of MAX_KEPT before its first rooms end.
    KEPT_ROOM_BYTES = 320 * 1024,
    // A room is stored while it has a match. Its races are counted as they come.
    MATCH_ROOM_BYTES = 4 * 1024,
};

static bool changes_format(const struct setup_request *request)
{
    return request->first_to.given || request->races.given;
}

static struct match_format format_of(const struct setup_request *request)
{
    return (struct match_format){request->first_to.value, request->races.value};
}

static bool changes_race(const struct setup_request *request)
{
    return deal_fields_has_any(&request->deal) || request->countdown_ms.given ||
           request->limit_ms || request->clear_seed || request->score || changes_format(request);
}

static bool changes_room(const struct setup_request *request)
{
    return request->keep.given || request->locked.given || request->public.given ||
           request->reset || request->unban;
}

static void change_race(struct room_setup *setup, const struct setup_request *request)
{
    const struct deal_fields *fields = &request->deal;
    struct deal *deal = &setup->deal;
    struct shape asked = size_fields_shape(fields->size);
    deal->rows = asked.rows ? asked.rows : deal->rows;
    deal->cols = asked.cols ? asked.cols : deal->cols;
    if (fields->seed || request->clear_seed)
        snprintf(deal->seed, sizeof deal->seed, "%s", fields->seed ? fields->seed : "");
    if (fields->shuffle.given || fields->easy.given) {
        deal->shuffle = (int)fields->shuffle.value;
        setup->is_easy = fields->easy.value;
    }
    if (setup->is_easy)
        deal->shuffle = deal_easy_shuffle(deal->rows, deal->cols);
    if (fields->marathon.given || fields->relay.value)
        deal->series = deal_fields_read(fields).series;
    else if (fields->relay.given && deal->series == SERIES_RELAY)
        deal->series = SERIES_NONE;
    if (request->countdown_ms.given)
        setup->countdown_ms = request->countdown_ms.value;
    if (request->limit_ms)
        setup->limit_ms = request->limit_ms;
    if (request->score)
        setup->score = strcmp(request->score, measure_words[MEASURE_MOVES]) == 0 ? MEASURE_MOVES
                                                                                 : MEASURE_TIME;
}

// The size, the shuffle and the series can each be changed alone, and must still suit each other.
static bool check_series(const struct call *call, const struct setup_request *request)
{
    if (request->deal.marathon.value == 1)
        return REFUSE(call->problem, ERROR_BAD_REQUEST,
                      "\"marathon\" must be from 2 to %d, or 0 for single boards.", MARATHON_MAX);
    struct room_setup changed = room_of(call->session)->memory.setup;
    change_race(&changed, request);
    return deal_check_series(&changed.deal, call->problem);
}

static bool check_suits_match(const struct call *call, const struct setup_request *request)
{
    const struct room *room = room_of(call->session);
    if (!changes_format(request))
        return (!request->deal.seed && !request->clear_seed) ||
               !match_is_under_way(&room->memory.match) ||
               REFUSE(call->problem, ERROR_NOT_ALLOWED,
                      "A \"seed\" covers a whole match. To begin a new one with it, give \"races\" "
                      "or \"first_to\" too.");
    if (!match_format_is_set(format_of(request)))
        return true;
    if (room->ghost)
        return REFUSE(call->problem, ERROR_NOT_ALLOWED,
                      "A ghost has only one board. To play a match, first kick %s.",
                      room_shown_name(room->ghost));
    return runtime_check_store(room->runtime, call->problem);
}

// The room can be kept or locked during a race, but the race and the tally must wait for its end.
static bool check_may_change(const struct call *call, const struct setup_request *request)
{
    bool must_wait = changes_race(request) || request->reset || !changes_room(request);
    if (must_wait ? !check_may_set_up(call) : !check_is_host(call))
        return false;
    const struct room *room = room_of(call->session);
    if (room->ghost && deal_fields_has_any(&request->deal))
        return REFUSE(call->problem, ERROR_NOT_ALLOWED,
                      "The board is the ghost's. To change it, first kick %s.",
                      room_shown_name(room->ghost));
    if (!check_series(call, request) || !check_suits_match(call, request))
        return false;
    // Anyone who walks into an empty kept room is its host, and must not be able to wipe it.
    bool wipes = request->reset || (request->keep.given && !request->keep.value) ||
                 (changes_format(request) && match_is_under_way(&room->memory.match));
    return !wipes || !room_memory_is_kept(&room->memory) || room_is_owner(room, call->session) ||
           REFUSE(call->problem, ERROR_NOT_ALLOWED, "Only this room's owner can do that.");
}

static void change_room(const struct call *call, const struct setup_request *request)
{
    struct room *room = room_of(call->session);
    struct room_memory *memory = &room->memory;
    if (request->keep.value && !room_memory_is_kept(memory))
        room_saves_keep(room, call->session->player->id);
    else if (request->keep.given && !request->keep.value)
        memory->owner = (struct digest){0};
    if (request->locked.given)
        memory->is_locked = request->locked.value;
    if (request->public.given)
        memory->is_public = request->public.value;
    if (request->keep.value || request->locked.value)
        tally_enrol_all(room);
    if (request->reset)
        tally_reset(room);
    if (request->unban)
        memory->ban_count = 0;
}

static void add_deed(struct buffer *deeds, bool is_done, const char *deed)
{
    if (is_done)
        buffer_printf(deeds, "%s%s", deeds->length ? ", and " : "", deed);
}

static void describe_deeds(const struct room *room, const struct setup_request *request,
                           struct buffer *deeds)
{
    if (changes_race(request) || !changes_room(request)) {
        const struct deal *deal = room_next_deal(room);
        buffer_add_text(deeds, "set the race to ");
        render_deal(deeds, deal->rows, deal->cols, NULL, deal->shuffle);
        render_series(deeds, deal->series);
        buffer_printf(deeds, "%s, limit %s", room_has_chosen_board(room) ? ", chosen seed" : "",
                      render_span(room_limit_ms(room)).text);
        const struct room_setup *setup = &room->memory.setup;
        render_format(deeds, setup->format.first_to, setup->format.races,
                      setup->score == MEASURE_MOVES);
    }
    add_deed(deeds, request->keep.given,
             request->keep.value ? "made this a kept room" : "stopped keeping this room");
    add_deed(deeds, request->locked.given,
             request->locked.value ? "locked the room" : "unlocked the room");
    add_deed(deeds, request->public.given,
             request->public.value ? "made the room public" : "made the room private");
    add_deed(deeds, request->reset, "set everyone's wins to zero");
    add_deed(deeds, request->unban, "lifted all bans");
}

static bool carry_out(const struct call *call)
{
    const struct setup_request *request = &call->request->as.setup;
    struct room *room = room_of(call->session);
    if (match_format_is_set(format_of(request)) &&
        !budget_spend(&call->hub->disk_budget, call->session->address, MATCH_ROOM_BYTES))
        return REFUSE(
            call->problem, ERROR_BUSY,
            "Your address has stored all that it may in a day. Play single races for now.");
    struct buffer deeds = {0};
    add_deed(&deeds, changes_format(request) && match_is_under_way(&room->memory.match),
             "ended the match, and ");
    change_race(&room->memory.setup, request);
    if (changes_format(request))
        match_play_set_format(room, format_of(request));
    change_room(call, request);
    room_saves_note_change(room);

    describe_deeds(room, request, &deeds);
    call_reply_and_tell_room(call, buffer_text(&deeds), false);
    buffer_free(&deeds);
    return true;
}

bool handle_setup(const struct call *call)
{
    const struct setup_request *request = &call->request->as.setup;
    if (!check_may_change(call, request))
        return false;
    if (request->keep.value && !room_memory_is_kept(&room_of(call->session)->memory))
        return call_ask_store(call, &(struct store_task){.kind = STORE_COUNT_KEPT});
    return carry_out(call);
}

// The host may have changed while the store counted, so that is checked again.
bool answer_setup(const struct call *call, struct store_task *task)
{
    if (!check_may_change(call, &call->request->as.setup))
        return false;
    if (task->as.kept.by_asker >= MAX_KEPT_BY_PLAYER)
        return REFUSE(call->problem, ERROR_BUSY,
                      "You keep %d rooms already. Stop keeping one of them first.",
                      MAX_KEPT_BY_PLAYER);
    if (task->as.kept.in_all >= MAX_KEPT)
        return REFUSE(call->problem, ERROR_BUSY, "This server cannot keep any more rooms.");
    bool was_kept = room_of(call->session)->memory.kept_until_unix_ms != 0;
    if (!was_kept &&
        !budget_spend(&call->hub->disk_budget, call->session->address, KEPT_ROOM_BYTES))
        return REFUSE(call->problem, ERROR_BUSY,
                      "Your address has stored all that it may in a day. Keep this room tomorrow.");
    if (!carry_out(call))
        return false;
    call_hand_over_key(call);
    return true;
}
