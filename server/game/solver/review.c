#include "server/game/solver/review.h"

#include <stdlib.h>

#include "common/short_text.h"
#include "common/solver/wasted.h"
#include "common/splits.h"

struct review *review_create(struct kept_moves kept, int64_t from_ms, int64_t shown_ms)
{
    struct review *review = memory_zeroed(sizeof *review);
    review->deal = *kept.deal;
    review->path = history_path(kept.moves, kept.count);
    review->times_ms = arena_take(&review->arena, review->path.length * sizeof *review->times_ms);
    review->answer.moves = kept.count;
    review->answer.ms = shown_ms;
    // Whatever times were stored, these never fall, and they end at the time on show.
    int64_t next_ms = shown_ms;
    for (size_t i = review->path.length; i-- > 0;) {
        int64_t ms = kept.moves[i].ms - from_ms;
        if (i + 1 < review->path.length && ms < next_ms)
            next_ms = ms > 0 ? ms : 0;
        review->times_ms[i] = next_ms;
    }
    return review;
}

void review_destroy(struct review *review)
{
    if (!review)
        return;
    path_free(&review->path);
    arena_free(&review->arena);
    free(review);
}

static int64_t time_after(const struct review *review, size_t moves)
{
    return moves > 0 ? review->times_ms[moves - 1] : 0;
}

// Each split is labelled with the noun and its number, but the last gets `last` unless it is NULL.
static void describe_splits(struct review *review, const size_t *ends, int count, const char *noun,
                            const char *last)
{
    struct split *splits = arena_take(&review->arena, (size_t)count * sizeof *splits);
    for (int i = 0; i < count; i++) {
        size_t begin = i > 0 ? ends[i - 1] : 0;
        struct short_text label =
            last && i + 1 == count ? short_text("%s", last) : short_text("%s %d", noun, i + 1);
        splits[i] = (struct split){arena_copy_text(&review->arena, label.text, strlen(label.text)),
                                   (int64_t)(ends[i] - begin),
                                   time_after(review, ends[i]) - time_after(review, begin)};
    }
    review->answer.splits = (struct list){splits, (size_t)count};
}

static void split_by_stage(struct review *review, const struct board *first)
{
    size_t ends[MARATHON_MAX] = {0};
    struct playback playback = playback_begin(&review->deal, first);
    for (size_t i = 0; i < review->path.length; i++) {
        ends[playback.stage] = i + 1;
        playback_move(&playback, review->path.steps[i]);
    }
    playback_free(&playback);
    review->answer.by = "stage";
    describe_splits(review, ends, deal_stages(&review->deal), "board", NULL);
}

static void split_board(struct review *review, const struct board *start)
{
    enum split_method method = SPLIT_BY_ROWS;
    if (!review->by)
        method = splits_method_of(start, &review->path);
    else if (strcmp(review->by, split_method_words[SPLIT_BY_FRINGE]) == 0)
        method = SPLIT_BY_FRINGE;
    struct splits splits = splits_find(start, &review->path, method);
    review->answer.by = split_method_words[splits.method];
    if (splits.method == SPLIT_BY_ROWS)
        describe_splits(review, splits.ends, splits.count, "row", "last two rows");
    else
        describe_splits(review, splits.ends, splits.count, "fringe", "the rest");
}

void review_measure(struct review *review, const struct board *start)
{
    if (review->deal.series == SERIES_NONE)
        split_board(review, start);
    else
        split_by_stage(review, start);

    size_t moves = review->path.length;
    struct pause *pauses = arena_take(&review->arena, TEMPO_MAX_PAUSES * sizeof *pauses);
    review->answer.pauses =
        (struct list){pauses, tempo_find_pauses(review->times_ms, moves, pauses)};
    struct pace_slice *pace = arena_take(&review->arena, TEMPO_MAX_SLICES * sizeof *pace);
    review->answer.pace = (struct list){pace, tempo_find_pace(review->times_ms, moves, pace)};
}

static void describe_wasted(struct review *review, const struct wasted *wasted)
{
    int64_t *numbers = arena_take(&review->arena, wasted->count * sizeof *numbers);
    struct better_move *better = arena_take(&review->arena, wasted->count * sizeof *better);
    for (size_t i = 0; i < wasted->count; i++) {
        const struct wasted_move *move = &wasted->moves[i];
        numbers[i] = (int64_t)move->index + 1;
        better[i] =
            (struct better_move){numbers[i], move->better_tile, direction_words[move->better]};
    }
    review->answer.wasted = (struct numbers){numbers, wasted->count};
    review->answer.better = (struct list){better, wasted->count};
}

void review_set_par(struct review *review, int64_t moves, bool is_optimal)
{
    review->answer.par = moves < review->answer.moves ? moves : review->answer.moves;
    review->answer.optimal = is_optimal;
}

void review_compare(struct review *review, const struct board *start,
                    const struct solution *solution, const uint8_t *tables,
                    struct solver_watch watch)
{
    review_set_par(review, (int64_t)solution->path.length, solution->is_optimal);
    if (!solution->is_optimal)
        return;
    struct wasted wasted = wasted_find(start, &review->path, tables, watch);
    if (wasted.is_proven)
        describe_wasted(review, &wasted);
    free(wasted.moves);
}
