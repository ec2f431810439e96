// `unban`, of a player or of one address.
#include "server/admin/addresses.h"
#include "server/admin/handlers.h"
#include "server/admin/target.h"
#include "server/os/clock.h"

static void report_unban(struct caller *caller)
{
    caller_print(caller, "Lifted the ban on %s.", caller->chore.ruling.player.text);
    caller_succeed(caller);
}

static void unban_target(struct caller *caller)
{
    struct hub *hub = caller->desk->hub;
    struct target target;
    if (!target_choose(caller, TARGET_BANNED, &target))
        return;
    if (!hub_find_ban(hub, &target.player)) {
        caller_fail(caller, "that player is not banned. Give an ID or an address from bans.");
        return;
    }
    struct ruling ban = hub_draft_ruling(hub, RULING_BAN, &target.player, clock_now());
    struct ruling lifted = {RULING_BAN, ban.player, ban.unix_ms, true, .is_lifted = true};
    target_rule(caller, &lifted, report_unban);
}

// Returns NULL if the command names no address that is banned.
static const struct ruling *find_ban_of_address(const struct caller *caller,
                                                struct link_address *address)
{
    if (!address_parse(caller->words[1], address))
        return NULL;
    for (const struct ruling *ban = NULL; (ban = hub_next_ban(caller->desk->hub, ban));)
        for (int i = 0; i < RULING_MAX_ADDRESSES; i++)
            if (ban->addresses[i].hash == address->hash)
                return ban;
    return NULL;
}

static void remove_address(struct ruling *ban, uint64_t hash)
{
    int kept = 0;
    for (int i = 0; i < RULING_MAX_ADDRESSES; i++)
        if (ban->addresses[i].hash != hash)
            ban->addresses[kept++] = ban->addresses[i];
    while (kept < RULING_MAX_ADDRESSES)
        ban->addresses[kept++] = (struct link_address){0};
}

// Several bans may hold the address, so this is called again after each is stored.
static void unban_address(struct caller *caller)
{
    struct link_address address;
    const struct ruling *found = find_ban_of_address(caller, &address);
    if (!found) {
        caller_succeed(caller);
        return;
    }
    caller->logged_as = "address unban";
    caller->subject = found->player;
    struct ruling ban =
        hub_draft_ruling(caller->desk->hub, RULING_BAN, &caller->subject, clock_now());
    remove_address(&ban, address.hash);
    caller_print(caller, "Took %s out of the ban on %s, whose key stays banned.",
                 address_text(&address).text, ban.player.text);
    target_rule(caller, &ban, unban_address);
}

void run_unban(struct caller *caller)
{
    if (find_ban_of_address(caller, &(struct link_address){0}))
        unban_address(caller);
    else
        target_look_up(caller, unban_target);
}
