#include "protocol/text/text_challenges.h"

#include "common/render.h"
#include "common/short_text.h"

static struct short_text closing_of(int64_t closes_ms)
{
    return closes_ms ? short_text("closes in %s", render_rough_span(closes_ms).text)
                     : short_text("has closed");
}

void text_challenges_made(const struct challenge_response *challenge, struct buffer *out)
{
    const char *code = challenge->challenge;
    if (challenge->yours)
        buffer_add_text(out, "Your challenge (");
    else
        buffer_printf(out, "Pass on the challenge from %s (", challenge->challenger);
    render_deal(out, challenge->rows, challenge->cols, NULL, challenge->shuffle);
    render_series(out, series_fields_read(challenge->series));
    render_daily(out, challenge->daily);
    buffer_printf(out, ")\nEveryone gets one try. It %s.\n", closing_of(challenge->closes_ms).text);
    buffer_printf(out, "Friends open /c/%s on this server's page, or type: new challenge %s\n",
                  code, code);
    if (!challenge->tried)
        buffer_add_text(out, "Type the same for your own try.\n");
}

void text_challenges_list(const struct challenges_response *challenges, struct report *report)
{
    static const struct report_column columns[REPORT_MAX_COLUMNS] = {
        [REPORT_NAME] = {2, .is_left_aligned = true},
        {2, .is_left_aligned = true},
        {2},
        {2, .is_left_aligned = true},
        {2, .is_left_aligned = true}};
    report->columns = columns;
    size_t count = challenges->challenges.count;
    buffer_add_text(&report->text, count ? "Challenges that you have made or answered\n"
                                         : "You have made or answered no challenge yet.\n");
    report->next_step = count ? "For a table, type top challenge and its code."
                              : "To make one, type challenge after a solve.";
    const struct challenge_response *entry = challenges->challenges.items;
    for (size_t i = 0; i < count; i++, entry++) {
        struct phrase answers = render_count(entry->answers, "answer");
        struct short_text closing = closing_of(entry->closes_ms);
        struct phrase size =
            render_size_and_series(entry->rows, entry->cols, series_fields_read(entry->series));
        report_add_row(report,
                       (struct report_row){.cells = {NULL, entry->challenger, entry->challenge,
                                                     answers.text, closing.text, size.text},
                                           .tag = entry->yours ? "you" : NULL});
    }
}

void text_challenges_heading(const struct top_response *top, struct buffer *out)
{
    if (top->yours)
        buffer_add_text(out, "Your challenge (");
    else
        buffer_printf(out, "A challenge from %s (", top->challenger ? top->challenger : "someone");
    render_deal(out, top->rows, top->cols, top->seed, top->shuffle);
    render_series(out, series_fields_read(top->series));
    render_daily(out, top->daily);
    buffer_printf(out, ")\nIt has %s, and %s. ", render_count(top->answers.value, "answer").text,
                  closing_of(top->closes_ms).text);
    buffer_add_text(out, top->hidden ? "The table opens once your try is over.\n"
                                     : "Times run from first sight.\n");
    if (top->hidden && top->daily)
        buffer_add_text(out, "Your try here is also your one try at that daily puzzle.\n");
}

void text_challenges_ghost(const struct ghost_progress_response *ghost, struct buffer *out)
{
    const struct progress_player *player = ghost->players.items;
    if (ghost->players.count == 0)
        return;
    if (ghost->finished_ms.given)
        buffer_printf(out, "* %s has finished in %s, %s. Play on for your place.\n",
                      SHOWN_NAME(player), render_count(player->moves, "move").text,
                      render_time(ghost->finished_ms.value).text);
    else if (player->moves == 0)
        buffer_printf(out, "* %s is racing you.\n", SHOWN_NAME(player));
}

static void write_answer(const struct answer_news *answer, struct buffer *out)
{
    buffer_printf(out, "* %s answered your challenge", answer->name);
    if (!answer->finished)
        buffer_add_text(out, ", and got no place");
    if (answer->total_ms.given)
        buffer_printf(out, " in %s", render_time(answer->total_ms.value).text);
    if (answer->total_ms.given && answer->own_ms.given)
        buffer_printf(out, ", %s your %s",
                      answer->total_ms.value < answer->own_ms.value ? "and beat" : "behind",
                      render_time(answer->own_ms.value).text);
    buffer_add_text(out, ".\n");
}

void text_challenges_answered(const struct answered_response *answered, const char *prefix,
                              struct buffer *out)
{
    const struct answer_news *answers = answered->answers.items;
    for (size_t i = 0; i < answered->answers.count; i++) {
        write_answer(&answers[i], out);
        if (i + 1 == answered->answers.count ||
            strcmp(answers[i].challenge, answers[i + 1].challenge) != 0)
            buffer_printf(out, "  For the table: %stop challenge %s\n", prefix,
                          answers[i].challenge);
    }
    if (answered->more)
        buffer_printf(out, "* There %s %s too. For the list: %schallenges\n",
                      answered->more == 1 ? "is" : "are",
                      render_count(answered->more, "earlier answer").text, prefix);
}
