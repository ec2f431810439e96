// `remove` and `prune`.
#include <inttypes.h>

#include "common/ascii.h"
#include "common/render.h"
#include "server/admin/handlers.h"
#include "server/os/clock.h"

enum {
    MAX_DAYS = 10000
};

static void report_removal(struct caller *caller)
{
    caller_print(caller, "Removed %s.", caller->chore.result.text);
    if (desk_is_in_cluster(caller->desk))
        caller_print(caller, "The other nodes still have it. Give this command to each of them.");
    caller_succeed(caller);
}

void run_remove(struct caller *caller)
{
    struct short_text typed = short_text("%s", caller->words[1]);
    const char *id = ascii_trim(typed.text);
    if (strlen(id) != RESULT_ID_LENGTH) {
        caller_fail(caller, "cannot remove \"%s\": there is no such result.", id);
        return;
    }
    caller->chore = (struct chore){CHORE_REMOVE_RESULT};
    memcpy(caller->chore.result.text, id, RESULT_ID_LENGTH);
    caller_start_chore(caller, report_removal);
}

static double mebibytes(int64_t bytes)
{
    return (double)bytes / (1024 * 1024);
}

static void report_prune(struct caller *caller)
{
    const struct prune *prune = &caller->chore.prune;
    caller_print(caller, "Deleted %s, and the moves of %" PRId64 " more.",
                 render_count(prune->deleted, "result").text, prune->emptied);
    caller_print(caller, "The records took %.1f MiB, and now take %.1f MiB.",
                 mebibytes(prune->bytes_before), mebibytes(prune->bytes_after));
    caller_succeed(caller);
}

void run_prune(struct caller *caller)
{
    const char *word = caller->words[1];
    int64_t days = 0;
    if (word && (!ascii_parse_number(word, &days) || days > MAX_DAYS)) {
        caller_fail(caller, "prune takes a number of days from 0 to %d, not \"%s\".", MAX_DAYS,
                    word);
        return;
    }
    // A run of tries at one seed may be dated a little ahead of the clock.
    int64_t before = days ? clock_now() + clock_calendar_offset() - days * MS_A_DAY : INT64_MAX;
    caller->chore = (struct chore){CHORE_PRUNE, .prune.before_unix_ms = before};
    caller_start_chore(caller, report_prune);
}
