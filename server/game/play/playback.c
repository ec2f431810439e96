#include "server/game/play/playback.h"

#include <stdlib.h>

struct playback playback_begin(const struct deal *deal, const struct board *first)
{
    return (struct playback){deal, board_clone(first), board_clone(first)};
}

void playback_free(struct playback *playback)
{
    free(playback->start);
    free(playback->board);
}

bool playback_move(struct playback *playback, enum direction direction)
{
    if (board_is_solved(playback->board) || !board_move(playback->board, direction))
        return false;
    playback->moves++;
    if (board_is_solved(playback->board) && playback->stage + 1 < deal_stages(playback->deal)) {
        playback_free(playback);
        playback->start = deal_stage_board(playback->deal, ++playback->stage);
        playback->board = board_clone(playback->start);
    }
    return true;
}

struct headway playback_headway(const struct playback *playback)
{
    return (struct headway){playback->board, playback->stage,
                            board_percent_done(playback->board, playback->start), playback->moves};
}

static bool can_be_played(struct kept_moves kept)
{
    struct problem ignored;
    return kept.first && (kept.moves || kept.count == 0) && deal_check_series(kept.deal, &ignored);
}

enum playback_end playback_check(struct kept_moves kept)
{
    if (!can_be_played(kept))
        return PLAYBACK_BROKEN;
    struct playback playback = playback_begin(kept.deal, kept.first);
    bool is_legal = board_is_solvable(kept.first);
    for (int64_t i = 0; is_legal && i < kept.count; i++)
        is_legal = playback_move(&playback, kept.moves[i].direction);
    enum playback_end end = board_is_solved(playback.board) ? PLAYBACK_SOLVED : PLAYBACK_UNSOLVED;
    playback_free(&playback);
    return is_legal ? end : PLAYBACK_BROKEN;
}

static struct stage_board keep_board(const struct board *board, struct arena *arena)
{
    struct stage_board kept = stages_describe_board(board);
    size_t bytes = kept.tiles.count * sizeof *kept.tiles.cells;
    kept.tiles.cells = memcpy(arena_take(arena, bytes), board->tiles, bytes);
    return kept;
}

static void describe_stages(struct history_text *text, struct kept_moves kept, int64_t from_ms,
                            struct arena *arena)
{
    size_t stages = (size_t)deal_stages(kept.deal);
    struct stage_board *boards = arena_take(arena, stages * sizeof *boards);
    int64_t *splits_ms = arena_take(arena, stages * sizeof *splits_ms);
    text->upcoming.items = boards;
    text->splits_ms.values = splits_ms;

    struct playback playback = playback_begin(kept.deal, kept.first);
    for (int64_t i = 0; i < kept.count && playback_move(&playback, kept.moves[i].direction); i++) {
        bool has_advanced = (size_t)playback.stage > text->upcoming.count;
        if (has_advanced)
            boards[text->upcoming.count++] = keep_board(playback.start, arena);
        if (has_advanced || board_is_solved(playback.board)) {
            splits_ms[text->splits_ms.count++] = kept.moves[i].ms - from_ms;
            from_ms = kept.moves[i].ms;
        }
    }
    playback_free(&playback);
}

struct history_text playback_describe(struct kept_moves kept, int64_t from_ms, struct arena *arena)
{
    struct history_text text = history_describe(kept.moves, kept.count, arena);
    if (kept.deal->series != SERIES_NONE && can_be_played(kept))
        describe_stages(&text, kept, from_ms, arena);
    return text;
}
