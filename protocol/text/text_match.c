#include "protocol/text/text_match.h"

#include <inttypes.h>

#include "common/render.h"

static void write_heading(const struct match_response *match, struct buffer *out)
{
    const struct match_standing *leader = match->standings.items;
    if (match->winner && match->standings.count > 0)
        buffer_printf(out, "%s wins the match!", SHOWN_NAME(leader));
    else if (match->over)
        buffer_add_text(out, "The match is over, and nobody finished a race.");
    else if (match->races)
        buffer_printf(out, "The match after %" PRId64 " of %s.", match->race,
                      render_count(match->races, "race").text);
    else
        buffer_printf(out, "The match after %s. The first to %s takes it.",
                      render_count(match->race, "race").text,
                      render_count(match->first_to, "win").text);
    if (match->seed)
        buffer_printf(out, " Its seed was %s.", match->seed);
    buffer_add_char(out, '\n');
}

static const char *next_step(const struct match_response *match)
{
    if (match->over)
        return "Type ready for another match, or download for these results.";
    return match->next_ms ? "The next race begins by itself in a moment." : NULL;
}

void text_match_table(const struct match_response *match, struct report *report)
{
    static const struct report_column columns[REPORT_MAX_COLUMNS] = {
        {0, 5}, {2, .is_left_aligned = true}, {2}, {2}};
    report->columns = columns;
    report->next_step = next_step(match);
    write_heading(match, &report->text);

    const struct match_standing *standings = match->standings.items;
    for (size_t i = 0; i < match->standings.count; i++) {
        const struct match_standing *standing = &standings[i];
        struct phrase place = render_place(standing->place);
        struct phrase points = render_count(standing->points, "point");
        struct phrase wins = render_count(standing->wins, "win");
        struct report_row row = {
            .cells = {place.text, SHOWN_NAME(standing), match->first_to ? wins.text : points.text,
                      match->first_to ? points.text : wins.text},
            .tones[REPORT_PLACE] = i == 0 && standing->points ? TONE_GOOD : TONE_PLAIN,
            .player = standing->player,
            .is_bot = standing->bot,
        };
        report_add_row(report, row);
    }
}

void text_match_download(const struct download_response *download, struct buffer *out)
{
    buffer_add_text(out, download->text);
    if (download->next)
        buffer_printf(out, "For more, ask again with: after %s\n", download->next);
}
