#include "server/store/snapshot_fields.h"

#include <stdio.h>

struct result snapshot_to_fields(const struct snapshot *snapshot)
{
    const struct attempt_snapshot *attempt = &snapshot->attempt;
    struct result fields = {.player = snapshot->player};
    memcpy(fields.name, snapshot->handle, sizeof fields.name);
    if (!attempt->puzzle.start)
        return fields;

    struct ranking ranking = ranking_of(&attempt->facts, false);
    const char *reason = unranked_terms[ranking.reason].word;
    snprintf(fields.reason, sizeof fields.reason, "%s", reason ? reason : "");
    memcpy(fields.daily, attempt->puzzle.daily, sizeof fields.daily);
    fields.deal = attempt->puzzle.deal;
    fields.start = attempt->puzzle.start;
    fields.history = attempt->history;
    fields.moves = attempt->moves;
    fields.elapsed_ms = attempt->elapsed_ms;
    fields.total_ms = attempt->total_ms;
    fields.unix_ms = snapshot->taken_unix_ms;
    fields.is_averaged = ranking.is_averaged;
    return fields;
}

struct snapshot snapshot_from_fields(struct result fields)
{
    struct snapshot snapshot = {
        .player = fields.player,
        .taken_unix_ms = fields.unix_ms,
        .attempt = {.puzzle = {.deal = fields.deal, .start = fields.start},
                    .history = fields.history,
                    .moves = fields.moves,
                    .elapsed_ms = fields.elapsed_ms,
                    .total_ms = fields.total_ms},
    };
    memcpy(snapshot.handle, fields.name, sizeof snapshot.handle);
    snapshot.attempt.facts.is_assisted =
        strcmp(fields.reason, unranked_terms[UNRANKED_ASSISTED].word) == 0;

    struct puzzle *puzzle = &snapshot.attempt.puzzle;
    memcpy(puzzle->daily, fields.daily, sizeof puzzle->daily);
    puzzle_make_solo(puzzle);
    puzzle->is_seed_hidden = puzzle->mode->hides_seed;
    return snapshot;
}
