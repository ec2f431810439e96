#include "server/game/play/stages.h"

#include <stdlib.h>

// The cells and the shuffles of the upcoming boards add up to no more than this, unless there is
// only one. That keeps every `state` short, and every GO quick.
enum {
    UPCOMING_MAX_WORK = 1024
};

static void deal_ahead(struct stages *stages, const struct deal *deal)
{
    int work_each = board_cells(stages->start) + deal->shuffle;
    int wanted = work_each < UPCOMING_MAX_WORK ? UPCOMING_MAX_WORK / work_each : 1;
    for (int i = stages->upcoming_count; i < wanted && i < UPCOMING_MAX_BOARDS; i++) {
        int stage = stages->current + 1 + i;
        if (stage == deal_stages(deal))
            return;
        stages->boards[i] = deal_stage_board(deal, stage);
        stages->upcoming[stages->upcoming_count++] = stages_describe_board(stages->boards[i]);
    }
}

struct stages *stages_create(const struct deal *deal, const struct board *first)
{
    if (deal->series == SERIES_NONE)
        return NULL;
    struct stages *stages =
        memory_zeroed(sizeof *stages + (size_t)deal_stages(deal) * sizeof *stages->splits_ms);
    stages->start = board_clone(first);
    deal_ahead(stages, deal);
    return stages;
}

void stages_destroy(struct stages *stages)
{
    if (!stages)
        return;
    for (int i = 0; i < stages->upcoming_count; i++)
        free(stages->boards[i]);
    free(stages->start);
    free(stages);
}

void stages_add_split(struct stages *stages, int64_t ms)
{
    for (int i = 0; i < stages->split_count; i++)
        ms -= stages->splits_ms[i];
    stages->splits_ms[stages->split_count++] = ms;
}

void stages_advance(struct stages *stages, const struct deal *deal, int64_t moves)
{
    free(stages->start);
    stages->start = stages->boards[0];
    stages->current++;
    stages->moves_before = moves;
    stages->upcoming_count--;
    for (int i = 0; i < stages->upcoming_count; i++) {
        stages->boards[i] = stages->boards[i + 1];
        stages->upcoming[i] = stages->upcoming[i + 1];
    }
    deal_ahead(stages, deal);
}

struct stage_board stages_describe_board(const struct board *board)
{
    return (struct stage_board){board->rows, board->cols, tiles_of(board)};
}

int headway_percent(struct headway headway, const struct deal *deal)
{
    int done = headway.stage_percent * deal_length(deal, headway.stage, headway.stage + 1);
    return (100 * deal_length(deal, 0, headway.stage) + done) /
           deal_length(deal, 0, deal_stages(deal));
}

struct progress_player headway_describe(struct headway headway, const struct deal *deal)
{
    struct progress_player player = {.tiles = tiles_of(headway.board),
                                     .moves = headway.moves,
                                     .percent = headway_percent(headway, deal)};
    if (deal->series != SERIES_NONE) {
        player.stage = headway.stage + 1;
        player.stages = deal_stages(deal);
        player.rows = headway.board->rows;
        player.cols = headway.board->cols;
    }
    return player;
}
