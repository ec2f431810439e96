#include "server/game/play/ranking.h"

enum unranked ranking_bar_of(const struct puzzle *puzzle)
{
    if (puzzle->mode->unranked != RANKED)
        return puzzle->mode->unranked;
    if (puzzle->is_seed_chosen)
        return UNRANKED_CHOSEN_SEED;
    return puzzle->deal.shuffle ? UNRANKED_SHUFFLE : RANKED;
}

// What the player did that keeps the attempt off every leaderboard.
static enum unranked fault_in_play(const struct ranking_facts *facts)
{
    if (facts->is_assisted)
        return UNRANKED_ASSISTED;
    if (facts->has_undone)
        return UNRANKED_UNDO;
    return facts->is_too_long ? UNRANKED_TOO_LONG : RANKED;
}

bool ranking_is_contest_bar(enum unranked barred_by)
{
    return barred_by == UNRANKED_CHOSEN_SEED || barred_by == UNRANKED_DAILY ||
           barred_by == UNRANKED_CHALLENGE;
}

// Such a board cannot be compared with others of its size, but is fair among those who played it.
static bool may_rank_on_its_seed(enum unranked barred_by)
{
    return barred_by == RANKED || barred_by == UNRANKED_SHUFFLE ||
           ranking_is_contest_bar(barred_by);
}

enum unranked ranking_lost_by(const struct ranking_facts *facts)
{
    enum unranked fault = fault_in_play(facts);
    if (fault != RANKED)
        return fault;
    if (!may_rank_on_its_seed(facts->barred_by))
        return facts->barred_by;
    return facts->is_repeat ? UNRANKED_REPEAT : RANKED;
}

struct ranking ranking_of(const struct ranking_facts *facts, bool is_complete)
{
    enum unranked lost_by = ranking_lost_by(facts);
    enum rank earned = RANK_NONE;
    if (is_complete && lost_by == RANKED)
        earned = facts->move_requests > 1 && !facts->is_late ? RANK_BY_BOTH : RANK_BY_MOVES;

    struct ranking ranking = {
        .reason = lost_by != RANKED ? lost_by : facts->barred_by,
        .size_rank = facts->barred_by == RANKED ? earned : RANK_NONE,
        .seed_rank = earned,
        .is_averaged = facts->barred_by == RANKED && !facts->has_result,
    };
    if (facts->is_late && ranking.seed_rank != RANK_NONE)
        ranking.reason = UNRANKED_LATE;
    if (ranking.reason == RANKED && facts->move_requests == 1)
        ranking.reason = UNRANKED_ONE_REQUEST;
    return ranking;
}
