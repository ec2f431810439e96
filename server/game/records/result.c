#include "server/game/records/result.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/game/base/secret.h"

enum {
    ID_TIME_LENGTH = 11
};

static struct result_id time_part(int64_t unix_ms)
{
    struct result_id id;
    snprintf(id.text, sizeof id.text, "%011" PRIx64, (uint64_t)unix_ms & UINT64_C(0xfffffffffff));
    return id;
}

struct result_id result_draw_id_at(struct runtime *runtime, int64_t unix_ms)
{
    struct result_id id = time_part(unix_ms);
    secret_code(runtime, id.text + ID_TIME_LENGTH, sizeof id.text - 1 - ID_TIME_LENGTH);
    return id;
}

struct result_id result_draw_id(struct runtime *runtime)
{
    return result_draw_id_at(runtime, runtime_unix_ms(runtime));
}

struct result_id result_id_after(int64_t unix_ms)
{
    return time_part(unix_ms + 1);
}

static void copy_solve(struct result *result, const struct board *start,
                       const struct timed_move *history)
{
    result->start = start ? board_clone(start) : NULL;
    result->history =
        history ? memory_copy(history, (size_t)result->moves * sizeof *history) : NULL;
}

struct result result_of_attempt(const struct attempt *attempt, const struct runtime *runtime)
{
    const struct puzzle *puzzle = attempt_puzzle(attempt);
    struct ranking ranking = attempt_ranking(attempt);
    struct result result = {
        .deal = puzzle->deal,
        .challenge = puzzle->challenge,
        .moves = attempt_move_count(attempt),
        .elapsed_ms = attempt_elapsed_ms(attempt, runtime->now),
        .total_ms = attempt_total_ms(attempt, runtime->now),
        .unix_ms = runtime_unix_ms(runtime),
        .reason = "gave_up",
        .is_averaged = ranking.is_averaged,
        .size_rank = ranking.size_rank,
        .seed_rank = ranking.seed_rank,
        .is_contest = attempt_ranking_facts(attempt)->is_contest,
    };
    memcpy(result.daily, puzzle->daily, sizeof result.daily);
    if (attempt_is_complete(attempt)) {
        const char *reason = unranked_terms[ranking.reason].word;
        snprintf(result.reason, sizeof result.reason, "%s", reason ? reason : "");
        copy_solve(&result, puzzle->start, attempt_history(attempt));
    }
    return result;
}

static struct kept_moves moves_of(const struct result *result)
{
    return (struct kept_moves){&result->deal, result->start, result->history, result->moves};
}

bool result_has_sound_moves(const struct result *result)
{
    return playback_check(moves_of(result)) == PLAYBACK_SOLVED;
}

struct history_text result_describe_moves(const struct result *result, struct arena *arena)
{
    int64_t look_ms = result->is_contest ? 0 : result->total_ms - result->elapsed_ms;
    return playback_describe(moves_of(result), look_ms, arena);
}

struct replay_response result_replay_message(const struct result *result, const char *name,
                                             struct history_text moves)
{
    return (struct replay_response){
        .result = result->id.text,
        .player = result->name,
        .name = *name ? name : result->name,
        .rows = result->deal.rows,
        .cols = result->deal.cols,
        .tiles = tiles_of(result->start),
        .seed = result->deal.seed[0] ? result->deal.seed : NULL,
        .shuffle = result->deal.shuffle,
        .daily = result->daily[0] ? result->daily : NULL,
        .path = moves.path,
        .gaps_ms = moves.gaps_ms,
        .moves = result->moves,
        .elapsed_ms = result->elapsed_ms,
        .total_ms = result->total_ms,
        .unix_ms = result->unix_ms,
        .ranked = !result->reason[0],
        .reason = result->reason[0] ? result->reason : NULL,
        .contest = result->is_contest,
        .series = series_fields_of(result->deal.series),
        .upcoming = moves.upcoming,
        .splits_ms = moves.splits_ms,
    };
}

struct result result_clone(const struct result *result)
{
    struct result clone = *result;
    copy_solve(&clone, result->start, result->history);
    return clone;
}

void result_free(struct result *result)
{
    free(result->start);
    free(result->history);
    *result = (struct result){0};
}
