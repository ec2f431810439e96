#include "protocol/text/text_races.h"

#include <inttypes.h>

#include "common/render.h"
#include "common/short_text.h"

enum {
    RESULT_COLUMN = 4
};

static void add_heading(const struct results_response *race, struct report *report)
{
    const char *series = race->series.marathon ? "marathon, " : race->series.relay ? "relay, " : "";
    struct phrase date = render_date(race->unix_ms);
    struct short_text size =
        short_text("%s%" PRId64 " by %" PRId64, series, race->rows, race->cols);
    struct short_text number = short_text("race %" PRId64, race->match_race);
    struct short_text match = short_text("match %s", race->match ? race->match : "");
    struct report_row row = {
        .cells = {NULL, date.text, size.text, race->match ? number.text : NULL,
                  race->match ? match.text : NULL},
        .tones = {TONE_QUIET, TONE_QUIET, TONE_QUIET, TONE_QUIET, TONE_QUIET},
    };
    report_add_row(report, row);
}

static void add_racer(const struct standing *standing, struct report *report)
{
    struct phrase place = standing->place ? render_place(standing->place) : (struct phrase){"-"};
    struct phrase time = render_time(standing->elapsed_ms);
    struct phrase moves = render_count(standing->moves, "move");
    const char *ending = standing->kicked ? "kicked" : standing->status;
    struct report_row row = {
        .cells = {place.text, SHOWN_NAME(standing), standing->place ? time.text : ending,
                  moves.text, standing->result},
        .tones = {standing->place == 1 ? TONE_GOOD : TONE_PLAIN, [RESULT_COLUMN] = TONE_QUIET},
        .result = standing->result,
        .tag = standing->you ? "you" : NULL,
        .is_bot = standing->bot,
    };
    report_add_row(report, row);
}

void text_races_list(const struct races_response *races, struct report *report)
{
    static const struct report_column columns[REPORT_MAX_COLUMNS] = {
        {0, 5}, {2, .is_left_aligned = true}, {2, 11}, {2, 11}, {2, .is_left_aligned = true}};
    report->columns = columns;
    buffer_add_text(&report->text,
                    races->races.count ? "Past races, newest first." : "No races yet.");
    if (races->next)
        buffer_printf(&report->text, " For older ones: races %s", races->next);
    buffer_add_char(&report->text, '\n');

    const struct results_response *race = races->races.items;
    for (size_t i = 0; i < races->races.count; i++) {
        add_heading(&race[i], report);
        const struct standing *standings = race[i].standings.items;
        for (size_t j = 0; j < race[i].standings.count; j++)
            add_racer(&standings[j], report);
    }
}

static struct short_text score_of(const struct rival_score *rival)
{
    return short_text("%" PRId64 " to %" PRId64, rival->won, rival->lost);
}

void text_races_rivals(const struct rivals_response *rivals, struct report *report)
{
    static const struct report_column columns[REPORT_MAX_COLUMNS] = {
        [REPORT_NAME] = {2, .is_left_aligned = true}, {2, 10}};
    report->columns = columns;
    buffer_add_text(&report->text, rivals->rivals.count
                                       ? "Your wins and losses against each rival\n"
                                       : "You have raced nobody yet.\n");
    const struct rival_score *rival = rivals->rivals.items;
    for (size_t i = 0; i < rivals->rivals.count; i++, rival++) {
        struct short_text score = score_of(rival);
        struct report_row row = {.cells = {NULL, rival->name, score.text}};
        row.tones[REPORT_NAME + 1] = rival->won > rival->lost ? TONE_GOOD : TONE_PLAIN;
        report_add_row(report, row);
    }
}

void text_races_head_to_head(const struct rival_score *rival, struct buffer *out)
{
    if (rival->won == rival->lost)
        buffer_printf(out, "* You and %s are level, %s.\n", rival->name, score_of(rival).text);
    else
        buffer_printf(out, "* You %s %s against %s.\n", rival->won > rival->lost ? "lead" : "trail",
                      score_of(rival).text, rival->name);
}
