#include "server/game/play/attempt_snapshot.h"

#include <stdlib.h>

#include "server/game/play/attempt_internal.h"

struct attempt_snapshot attempt_snapshot_take(const struct attempt *attempt, int64_t now)
{
    struct attempt_snapshot snapshot = {
        .puzzle = attempt->puzzle,
        .moves = attempt->moves,
        .elapsed_ms = attempt_elapsed_ms(attempt, now),
        .total_ms = attempt_total_ms(attempt, now),
        .claimed_ms = attempt->clock.claimed_ms,
        .lag_ms = attempt->clock.lag_ms,
        .facts = attempt->facts,
        .is_stopped = attempt->is_stopped,
    };
    // With its moves lost, the game goes on as if the board had been laid out as it stands.
    if (attempt->facts.is_too_long) {
        snapshot.puzzle.start = attempt->board;
        snapshot.puzzle.deal = (struct deal){attempt->board->rows, attempt->board->cols};
        snapshot.puzzle.challenge = (struct challenge_code){0};
        snapshot.moves = 0;
        snapshot.facts.barred_by = UNRANKED_TOO_LONG;
        snapshot.facts.is_too_long = false;
    }
    snapshot.puzzle.start = board_clone(snapshot.puzzle.start);
    if (attempt->history.moves)
        snapshot.history =
            memory_copy(attempt->history.moves, (size_t)attempt->moves * sizeof *snapshot.history);
    return snapshot;
}

void attempt_snapshot_free(struct attempt_snapshot *snapshot)
{
    puzzle_free(&snapshot->puzzle);
    free(snapshot->history);
    *snapshot = (struct attempt_snapshot){0};
}

// Each stage's moves are made as one request, which is far quicker, and then given their own times.
static void repeat_moves(struct attempt *attempt, const struct attempt_snapshot *snapshot)
{
    const struct timed_move *history = snapshot->history;
    struct path path = history_path(history, snapshot->moves);
    for (size_t done = 0; done < path.length;) {
        struct path stage = {path.steps + done};
        while (done < path.length && !board_is_solved(attempt->board)) {
            board_move(attempt->board, path.steps[done++]);
            stage.length++;
        }
        attempt_note_moves(attempt, &stage, NULL,
                           (struct arrival){attempt->dealt_at + history[done - 1].ms});
    }
    attempt->facts.move_requests = snapshot->facts.move_requests;
    attempt->facts.is_late = snapshot->facts.is_late;
    if (attempt->history.moves && history)
        memcpy(attempt->history.moves, history, path.length * sizeof *history);
    path_free(&path);
}

struct attempt *attempt_snapshot_restore(const struct attempt_snapshot *snapshot,
                                         struct shares *pool, int64_t taken_at)
{
    const struct puzzle *puzzle = &snapshot->puzzle;
    if (playback_check((struct kept_moves){&puzzle->deal, puzzle->start, snapshot->history,
                                           snapshot->moves}) == PLAYBACK_BROKEN)
        return NULL;

    struct attempt *attempt =
        attempt_create(puzzle_clone(puzzle), pool, taken_at - snapshot->total_ms);
    attempt->facts = snapshot->facts;
    attempt->has_started = snapshot->moves > 0 || snapshot->elapsed_ms > 0;
    attempt->started_at = taken_at - snapshot->elapsed_ms;
    repeat_moves(attempt, snapshot);
    attempt->ended_at = taken_at;
    attempt->clock = (struct move_clock){snapshot->claimed_ms, snapshot->lag_ms};
    attempt->is_stopped = snapshot->is_stopped;
    if (!attempt_is_over(attempt))
        puzzle_make_solo(&attempt->puzzle);
    return attempt;
}

struct attempt *attempt_clone(const struct attempt *attempt, int64_t now)
{
    struct attempt_snapshot snapshot = attempt_snapshot_take(attempt, now);
    snapshot.claimed_ms = snapshot.total_ms;
    struct attempt *clone = attempt_snapshot_restore(&snapshot, attempt->history.pool, now);
    attempt_snapshot_free(&snapshot);
    return clone;
}
