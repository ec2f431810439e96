#include "protocol/text/text_records.h"

#include "common/render.h"
#include "protocol/json/json.h"
#include "protocol/messages/label.h"

static void write_saved(const struct saved_response *saved, struct buffer *out)
{
    buffer_printf(out, "* Saved. To see it again: replay %s\n", saved->result);
    for (int reason = RANKED + 1; saved->reason && reason < UNRANKED_COUNT; reason++)
        if (strcmp(saved->reason, unranked_terms[reason].word) == 0)
            buffer_printf(out, "  Not on its size's leaderboard. %s\n",
                          unranked_terms[reason].meaning);
}

static void write_best(const struct best_response *best, struct buffer *out)
{
    buffer_printf(out, "* A new best for %s: ", render_size(best->rows, best->cols).text);
    if (best->fastest)
        buffer_printf(out, "%s from the deal%s", render_time(best->total_ms).text,
                      best->shortest ? ", and " : "");
    if (best->shortest)
        buffer_add_text(out, render_count(best->moves, "move").text);
    buffer_add_text(out, "!\n");
}

static void write_top(const struct top_response *top, struct buffer *out)
{
    buffer_printf(out, "Best by %s (", top->by);
    render_deal(out, top->rows, top->cols, top->seed, top->shuffle);
    if (top->daily)
        buffer_printf(out, ", the daily puzzle of %s", top->daily);
    buffer_add_text(out, top->entries.count ? ")\n" : ")\n  Nobody yet.\n");

    const struct top_entry *entries = top->entries.items;
    for (size_t i = 0; i < top->entries.count; i++) {
        const struct top_entry *entry = &entries[i];
        int padding = NAME_MAX_CHARACTERS - label_columns(entry->player);
        buffer_printf(out, "%c%4s  %s%*s %11s %11s  %s\n", entry->you ? '>' : ' ',
                      render_place((int64_t)i + 1).text, entry->player, padding > 0 ? padding : 0,
                      "", render_time(entry->total_ms).text,
                      render_count(entry->moves, "move").text, entry->result);
    }
}

static void write_average(size_t of, struct maybe_int ms, size_t attempts, struct buffer *out)
{
    const char *missing = attempts >= of ? "DNF" : "-";
    buffer_printf(out, "  ao%-10zu %s\n", of, ms.given ? render_time(ms.value).text : missing);
}

static void write_stats(const struct stats_response *stats, struct buffer *out)
{
    buffer_printf(out, "%s at %s. Times run from the deal.\n",
                  render_count(stats->solves, "solve").text,
                  render_size(stats->rows, stats->cols).text);
    if (stats->best_result)
        buffer_printf(out, "  fastest      %-12s %s\n", render_time(stats->best_ms.value).text,
                      stats->best_result);
    if (stats->fewest_result)
        buffer_printf(out, "  shortest     %-12s %s\n",
                      render_count(stats->fewest_moves, "move").text, stats->fewest_result);
    write_average(5, stats->ao5_ms, stats->recent.count, out);
    write_average(12, stats->ao12_ms, stats->recent.count, out);
    write_average(100, stats->ao100_ms, stats->recent.count, out);
    if (stats->tps > 0)
        buffer_printf(out, "  TPS          %.3f\n", stats->tps);
}

static void write_replay(const struct replay_response *replay, struct buffer *out)
{
    buffer_printf(out, "%s: %s, %s from the deal (", replay->player,
                  render_count(replay->moves, "move").text, render_time(replay->total_ms).text);
    render_deal(out, replay->rows, replay->cols, replay->seed, replay->shuffle);
    buffer_add_text(out, ")\n");
    if (replay->tiles.count == (size_t)(replay->rows * replay->cols))
        render_board(out, (int)replay->rows, (int)replay->cols, replay->tiles.cells);
    buffer_printf(out, "%s\nTo race it: ghost %s\n", replay->path, replay->result);
}

static void write_export(const struct export_response *export, struct buffer *out)
{
    buffer_printf(out, "%s.", render_count(export->count, "solve").text);
    if (export->next)
        buffer_printf(out, " For more: export %s", export->next);
    buffer_add_char(out, '\n');
}

void text_records_encode(const struct response *response, struct buffer *out)
{
    const union response_body *as = &response->as;
    switch (response->type) {
    case RESPONSE_SAVED:
        write_saved(&as->saved, out);
        break;
    case RESPONSE_UNSAVED:
        buffer_add_text(out, as->unsaved.lost
                                 ? "* The server could not keep that solve.\n"
                                 : "* That solve is not saved yet. The server keeps trying.\n");
        break;
    case RESPONSE_BEST:
        write_best(&as->best, out);
        break;
    case RESPONSE_TOP:
        write_top(&as->top, out);
        break;
    case RESPONSE_STATS:
        write_stats(&as->stats, out);
        break;
    case RESPONSE_REPLAY:
        write_replay(&as->replay, out);
        break;
    case RESPONSE_EXPORT:
        write_export(&as->export, out);
        break;
    case RESPONSE_RECORD:
        json_encode_response(response, out);
        buffer_add_char(out, '\n');
        break;
    default:
        break;
    }
}
