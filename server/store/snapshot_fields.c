#include "server/store/snapshot_fields.h"

#include <stdio.h>

struct result snapshot_to_fields(const struct snapshot *snapshot)
{
    const struct attempt_snapshot *attempt = &snapshot->attempt;
    struct result fields = {.player = snapshot->player, .is_by_program = snapshot->is_program};
    memcpy(fields.name, snapshot->handle, sizeof fields.name);
    if (!attempt->puzzle.start)
        return fields;

    struct ranking ranking = ranking_of(&attempt->facts, false);
    const char *reason = unranked_terms[ranking.reason].word;
    snprintf(fields.reason, sizeof fields.reason, "%s", reason ? reason : "");
    memcpy(fields.daily, attempt->puzzle.daily, sizeof fields.daily);
    fields.deal = attempt->puzzle.deal;
    fields.challenge = attempt->puzzle.challenge;
    fields.start = attempt->puzzle.start;
    fields.history = attempt->history;
    fields.moves = attempt->moves;
    fields.elapsed_ms = attempt->elapsed_ms;
    fields.total_ms = attempt->total_ms;
    fields.unix_ms = snapshot->taken_unix_ms;
    fields.is_averaged = ranking.is_averaged;
    fields.is_contest = attempt->facts.is_contest;
    return fields;
}

// These bars are kept so that an untouched contest can still rank, and a repeat cannot.
static struct ranking_facts facts_from_fields(const struct result *fields)
{
    enum unranked reason = unranked_from_word(fields->reason);
    bool is_kept_bar = ranking_is_contest_bar(reason) || reason == UNRANKED_REPEAT;
    return (struct ranking_facts){.barred_by = is_kept_bar ? reason : RANKED,
                                  .is_contest = fields->is_contest,
                                  .is_assisted = reason == UNRANKED_ASSISTED};
}

struct snapshot snapshot_from_fields(struct result fields)
{
    struct snapshot snapshot = {
        .player = fields.player,
        .is_program = fields.is_by_program,
        .taken_unix_ms = fields.unix_ms,
        .attempt = {.puzzle = {.deal = fields.deal, .start = fields.start},
                    .history = fields.history,
                    .moves = fields.moves,
                    .elapsed_ms = fields.elapsed_ms,
                    .total_ms = fields.total_ms},
    };
    memcpy(snapshot.handle, fields.name, sizeof snapshot.handle);
    snapshot.attempt.facts = facts_from_fields(&fields);

    struct puzzle *puzzle = &snapshot.attempt.puzzle;
    memcpy(puzzle->daily, fields.daily, sizeof puzzle->daily);
    puzzle->challenge = fields.challenge;
    puzzle_make_solo(puzzle);
    puzzle->is_seed_hidden = puzzle->mode->hides_seed;
    return snapshot;
}
