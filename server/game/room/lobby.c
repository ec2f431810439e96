#include "server/game/room/lobby.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/rng.h"
#include "server/game/base/send.h"

// This lets a whole classroom finish at once, yet is too little to flood a slow link.
static const struct rate_limit same_board_limit = {.burst = 256, .interval_ms = 50};

static const struct board *start_of(const struct session *session)
{
    return attempt_puzzle(session->attempt)->start;
}

static struct board_bucket *bucket_of(struct lobby *lobby, const struct board *board)
{
    uint64_t hash = rng_hash(board->tiles, (size_t)board_cells(board) * sizeof *board->tiles);
    return &lobby->by_board[(hash >> 32) % LOBBY_BOARD_BUCKETS];
}

static void leave_board(struct lobby_member *member)
{
    if (member->is_on_board)
        LIST_REMOVE(member, on_board);
    member->is_on_board = false;
}

void lobby_note_new_board(struct lobby *lobby, struct session *session)
{
    struct lobby_member *member = session->lobby_member;
    if (!member)
        return;
    leave_board(member);
    if (!session->attempt)
        return;
    struct board_bucket *bucket = bucket_of(lobby, start_of(session));
    LIST_INSERT_HEAD(&bucket->members, member, on_board);
    member->is_on_board = true;
}

void lobby_enter(struct lobby *lobby, struct session *session)
{
    struct lobby_member *member = session->lobby_member = memory_zeroed(sizeof *member);
    member->session = session;
    member->solves_heard = lobby->solves;
    LIST_INSERT_HEAD(&lobby->everyone, member, in_lobby);
    lobby_note_new_board(lobby, session);
}

void lobby_leave(struct session *session)
{
    struct lobby_member *member = session->lobby_member;
    if (!member)
        return;
    leave_board(member);
    LIST_REMOVE(member, in_lobby);
    free(member);
    session->lobby_member = NULL;
}

void lobby_mute(struct lobby *lobby, struct session *session, bool is_muted)
{
    if (session->lobby_member && session->is_lobby_muted)
        session->lobby_member->solves_heard = lobby->solves;
    session->is_lobby_muted = is_muted;
}

static bool take_slot(struct lobby *lobby)
{
    int64_t now = lobby->runtime->now;
    if (lobby->slot_free_at[lobby->next_slot] > now)
        return false;
    lobby->slot_free_at[lobby->next_slot] = now + 1000;
    lobby->next_slot = (lobby->next_slot + 1) % LOBBY_SOLVES_A_SECOND;
    return true;
}

// A run of listeners who have each skipped the same number of solves shares one message.
static void tell(struct lobby *lobby, struct lobby_member *member, struct response *event)
{
    int64_t skipped = lobby->solves - member->solves_heard - 1;
    if (skipped != event->as.solved.skipped)
        audience_send(lobby->runtime, event, DELIVERY_EVENT);
    event->as.solved.skipped = skipped;
    member->solves_heard = lobby->solves;
    audience_add(lobby->runtime, member->session->link);
}

static bool has_yet_to_hear(const struct lobby *lobby, const struct lobby_member *member,
                            const struct session *winner)
{
    return member->session != winner && !member->session->is_lobby_muted &&
           member->solves_heard < lobby->solves;
}

static bool take_turn_for_news(struct lobby_member *member, int64_t now)
{
    struct rate_limit limit = {1, member->session->link->lobby_news_interval_ms};
    return limit.interval_ms == 0 || rate_take(&member->news_rate, limit, now);
}

// Tells those on the same board, and then everyone else if the limit allows. Returns whether it
// did. `winner` and `start` may be NULL.
static bool spread(struct lobby *lobby, const struct session *winner, const struct board *start,
                   struct response solved)
{
    int64_t now = lobby->runtime->now;
    struct lobby_member *member = NULL;
    struct board_bucket *bucket = start ? bucket_of(lobby, start) : NULL;
    if (bucket && rate_take(&bucket->rate, same_board_limit, now)) {
        LIST_FOREACH (member, &bucket->members, on_board)
            if (has_yet_to_hear(lobby, member, winner) &&
                board_equal(start_of(member->session), start))
                tell(lobby, member, &solved);
    }

    bool has_slot = take_slot(lobby);
    if (has_slot) {
        LIST_FOREACH (member, &lobby->everyone, in_lobby)
            if (has_yet_to_hear(lobby, member, winner) && take_turn_for_news(member, now))
                tell(lobby, member, &solved);
    }
    audience_send(lobby->runtime, &solved, DELIVERY_EVENT);
    return has_slot;
}

void lobby_announce(struct lobby *lobby, struct session *winner, struct response solved)
{
    lobby->solves++;
    winner->lobby_member->solves_heard++;
    send_own_solve(lobby->runtime, winner->link, solved);
    bool is_told = spread(lobby, winner, start_of(winner), solved);
    const struct observer *observer = &lobby->runtime->observer;
    observer->solved(observer->context, &solved, is_told);
}

void lobby_pass_on(struct lobby *lobby, struct response solved)
{
    const struct solved_response *what = &solved.as.solved;
    struct board *start = NULL;
    if (what->seed && what->shuffle <= SHUFFLE_MAX) {
        struct deal deal = {(int)what->rows, (int)what->cols, (int)what->shuffle,
                            .series = series_fields_read(what->series)};
        snprintf(deal.seed, sizeof deal.seed, "%s", what->seed);
        start = deal_board(&deal);
    }
    lobby->solves += 1 + what->skipped;
    spread(lobby, NULL, start, solved);
    free(start);
}
