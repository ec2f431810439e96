// `announce`, `rename` and `erase`.
#include <stdio.h>

#include "common/ascii.h"
#include "protocol/messages/label.h"
#include "server/admin/handlers.h"
#include "server/admin/target.h"
#include "server/os/clock.h"

// The operator's text is held to the same rules as a player's.
static bool check_label(struct caller *caller, const char *what, const char *text, size_t most)
{
    const char *fault = label_fault(text);
    if (fault)
        return caller_fail(caller, "the %s %s.", what, fault);
    return label_characters(text) <= most ||
           caller_fail(caller, "the %s is over %zu characters.", what, most);
}

void run_announce(struct caller *caller)
{
    if (!check_label(caller, "text", caller->words[1], CHAT_MAX_CHARACTERS))
        return;
    hub_announce(caller->desk->hub, caller->words[1], clock_now());
    caller_print(caller, "Announced to everyone %s.",
                 desk_is_in_cluster(caller->desk)
                     ? "in this node's lobby and rooms. Give it to each other node too"
                     : "who is connected");
    caller_succeed(caller);
}

static void report_rename(struct caller *caller)
{
    const struct ruling *rename = &caller->chore.ruling;
    caller_print(caller, "Renamed %s to %s.", rename->player.text, rename->name);
    caller_succeed(caller);
}

static void rename_target(struct caller *caller)
{
    struct hub *hub = caller->desk->hub;
    struct target target;
    if (!target_choose(caller, TARGET_ANYONE, &target))
        return;
    struct ruling rename = hub_draft_ruling(hub, RULING_RENAME, &target.player, clock_now());
    snprintf(rename.name, sizeof rename.name, "%s", caller->words[2]);
    if (target.name[0])
        hub_bar_name(hub, &rename, target.name);
    target_rule(caller, &rename, report_rename);
}

void run_rename(struct caller *caller)
{
    const char *name = caller->words[2];
    if (!check_label(caller, "name", name, NAME_MAX_CHARACTERS))
        return;
    if (ascii_is_space(name[0]) || ascii_is_space(name[strlen(name) - 1]))
        caller_fail(caller, "the name begins or ends with a space.");
    else if (strncmp(name, "guest-", strlen("guest-")) == 0)
        caller_fail(caller, "names that begin with guest- are for those who have none.");
    else
        target_look_up(caller, rename_target);
}

static void report_erasure(struct caller *caller)
{
    caller_print(caller, "Erased %s.", caller->chore.ruling.player.text);
    caller_succeed(caller);
}

static void erase_target(struct caller *caller)
{
    struct target target;
    if (!target_choose(caller, TARGET_ANYONE, &target))
        return;
    struct ruling erasure =
        hub_draft_ruling(caller->desk->hub, RULING_ERASURE, &target.player, clock_now());
    target_rule(caller, &erasure, report_erasure);
}

void run_erase(struct caller *caller)
{
    target_look_up(caller, erase_target);
}
