#include "server/game/play/attempt_restore.h"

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

// The time that counts is the server's own, from first sight until now.
static void make_first_try(struct attempt_snapshot *snapshot, int64_t seen_ms_ago, bool is_solved)
{
    int64_t total_ms = at_most_max(seen_ms_ago);
    for (int64_t i = 0; i < snapshot->moves; i++)
        if (snapshot->history[i].ms > total_ms || (is_solved && i + 1 == snapshot->moves))
            snapshot->history[i].ms = (uint32_t)total_ms;
    snapshot->total_ms = snapshot->claimed_ms = total_ms;
    snapshot->elapsed_ms = snapshot->moves ? total_ms - snapshot->history[0].ms : 0;
    snapshot->facts = (struct ranking_facts){
        .barred_by = UNRANKED_CHALLENGE, .is_contest = true, .move_requests = snapshot->moves};
}

// A path ends where it solves the last board, as in `move`.
static bool play_path(struct playback *playback, const char *notation, struct path *made,
                      struct problem *problem)
{
    if (!path_check_notation(notation, problem))
        return false;
    for (struct path_run run; path_read_run(&notation, &run);) {
        for (; run.count > 0 && !board_is_solved(playback->board); run.count--) {
            if (!move_check_length(made->length + 1, problem))
                return false;
            if (!playback_move(playback, run.direction))
                return move_refuse_direction(playback->board, run.direction, made->length + 1,
                                             problem);
            path_add(made, run.direction);
        }
    }
    return true;
}

static bool read_moves(struct attempt_snapshot *snapshot, const struct restore_request *request,
                       struct maybe_int seen_ms_ago, struct problem *problem)
{
    struct playback playback = playback_begin(&snapshot->puzzle.deal, snapshot->puzzle.start);
    struct path made = {0};
    bool is_sound =
        !request->path || !*request->path || play_path(&playback, request->path, &made, problem);
    if (is_sound && request->gaps_ms.count)
        is_sound = move_clock_check_gaps(request->gaps_ms.count, made.length, problem);
    if (is_sound)
        time_moves(snapshot, request, &made, board_is_solved(playback.board));
    if (is_sound && seen_ms_ago.given)
        make_first_try(snapshot, seen_ms_ago.value, board_is_solved(playback.board));
    path_free(&made);
    playback_free(&playback);
    return is_sound;
}

struct attempt *attempt_restore(struct puzzle puzzle, const struct restore_request *request,
                                struct maybe_int seen_ms_ago, struct shares *pool, int64_t now,
                                struct problem *problem)
{
    struct attempt_snapshot snapshot = {.puzzle = puzzle,
                                        .facts = {.barred_by = UNRANKED_RESTORED,
                                                  .is_assisted = request->assisted,
                                                  .is_contest = request->contest}};
    struct attempt *attempt = read_moves(&snapshot, request, seen_ms_ago, problem)
                                  ? attempt_snapshot_restore(&snapshot, pool, now)
                                  : NULL;
    attempt_snapshot_free(&snapshot);
    return attempt;
}
