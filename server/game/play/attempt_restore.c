#include "server/game/play/attempt_restore.h"

#include <stdlib.h>

#include "common/move.h"
#include "server/game/play/attempt_snapshot.h"
#include "server/game/play/move_clock.h"

static int64_t at_most_max(int64_t ms)
{
    return ms < HISTORY_MAX_MS ? ms : HISTORY_MAX_MS;
}

static void time_moves(struct attempt_snapshot *snapshot, const struct restore_request *request,
                       const struct path *made, bool is_solved)
{
    int64_t total_ms = at_most_max(request->total_ms);
    int64_t ms = 0;
    snapshot->moves = (int64_t)made->length;
    snapshot->history = memory_zeroed((made->length + 1) * sizeof *snapshot->history);
    for (size_t i = 0; i < made->length; i++) {
        ms = request->gaps_ms.count ? at_most_max(ms + request->gaps_ms.values[i])
                                    : total_ms * (int64_t)(i + 1) / snapshot->moves;
        snapshot->history[i] = (struct timed_move){made->steps[i], (uint32_t)ms};
    }
    snapshot->total_ms = is_solved || ms > total_ms ? ms : total_ms;
    snapshot->claimed_ms = snapshot->total_ms;
    snapshot->elapsed_ms = made->length ? snapshot->total_ms - snapshot->history[0].ms : 0;
}

static bool read_moves(struct attempt_snapshot *snapshot, const struct restore_request *request,
                       struct problem *problem)
{
    struct board *board = board_clone(snapshot->puzzle.start);
    struct path made = {0};
    bool is_sound =
        !request->path || !*request->path || move_by_notation(board, request->path, &made, problem);
    if (is_sound && request->gaps_ms.count)
        is_sound = move_clock_check_gaps(request->gaps_ms.count, made.length, problem);
    if (is_sound)
        time_moves(snapshot, request, &made, board_is_solved(board));
    path_free(&made);
    free(board);
    return is_sound;
}

struct attempt *attempt_restore(const struct restore_request *request, struct runtime *runtime,
                                struct shares *pool, struct problem *problem)
{
    struct attempt_snapshot snapshot = {.facts = {.barred_by = UNRANKED_RESTORED,
                                                  .is_assisted = request->assisted,
                                                  .is_contest = request->contest}};
    bool is_dealt =
        request->date
            ? puzzle_of_date(&snapshot.puzzle, &request->board, request->date, runtime, problem)
            : puzzle_from_request(&snapshot.puzzle, &request->board, runtime, problem);
    struct attempt *attempt = is_dealt && read_moves(&snapshot, request, problem)
                                  ? attempt_snapshot_restore(&snapshot, pool, runtime->now)
                                  : NULL;
    attempt_snapshot_free(&snapshot);
    return attempt;
}
