// `ban` and `unban`. An address may stand for a whole school, or for everyone behind a proxy. So
// one that looks shared is banned only if the operator insists, and they are always told.
#include "common/render.h"
#include "server/admin/handlers.h"
#include "server/admin/target.h"
#include "server/net/admission.h"
#include "server/os/clock.h"

enum {
    KEYS_OF_A_SHARED_ADDRESS = 3
};

// Who else uses one of the target's addresses.
struct address_use {
    struct link_address address;
    int other_sessions;
    struct digest other_keys[KEYS_OF_A_SHARED_ADDRESS];
    int other_key_count;
};

struct survey {
    struct address_use uses[RULING_MAX_ADDRESSES];
    int count;
    int strangers; // These are the sessions at any other address.
};

static struct address_use *use_of(struct survey *survey, uint64_t hash)
{
    for (int i = 0; i < survey->count; i++)
        if (survey->uses[i].address.hash == hash)
            return &survey->uses[i];
    return NULL;
}

static void note_other(struct address_use *use, const struct session_report *session)
{
    use->other_sessions++;
    for (int i = 0; i < use->other_key_count; i++)
        if (digest_equal(&use->other_keys[i], &session->player))
            return;
    if (session->has_key && use->other_key_count < KEYS_OF_A_SHARED_ADDRESS)
        use->other_keys[use->other_key_count++] = session->player;
}

static struct survey survey_addresses(struct hub *hub, const struct digest *player)
{
    struct survey survey = {0};
    struct roll_entry bookmark;
    struct session_report session;
    for (hub_walk_sessions(hub, &bookmark); hub_next_session(&bookmark, &session);)
        if (digest_equal(player, &session.player) && session.address.hash &&
            !use_of(&survey, session.address.hash) && survey.count < RULING_MAX_ADDRESSES)
            survey.uses[survey.count++].address = session.address;
    for (hub_walk_sessions(hub, &bookmark); hub_next_session(&bookmark, &session);) {
        struct address_use *use = use_of(&survey, session.address.hash);
        if (use && !digest_equal(player, &session.player))
            note_other(use, &session);
        survey.strangers += !use && session.address.hash;
    }
    return survey;
}

static bool is_this_machine(uint64_t hash)
{
    uint64_t own[2];
    admission_own_addresses(own);
    return hash == own[0] || hash == own[1];
}

// Returns NULL if there is no reason.
static const char *reason_to_spare(const struct desk *desk, const struct survey *survey,
                                   const struct address_use *use)
{
    if (is_this_machine(use->address.hash))
        return "it is this machine, where a proxy may be";
    if (desk->trusts_proxy && !use->address.label.is_forwarded)
        return "it may be your proxy or balancer";
    if (use->other_key_count == KEYS_OF_A_SHARED_ADDRESS)
        return "several other players share it";
    if (use->other_key_count > 0 && survey->strangers == 0)
        return "every player comes from it, so it may be a proxy";
    return NULL;
}

// The latest addresses come first, and push out the oldest.
static void add_address(struct ruling *ban, const struct link_address *address)
{
    size_t at = 0;
    while (at < RULING_MAX_ADDRESSES - 1 && ban->addresses[at].hash != address->hash)
        at++;
    memmove(ban->addresses + 1, ban->addresses, at * sizeof *address);
    ban->addresses[0] = *address;
}

static void ban_addresses(struct caller *caller, struct ruling *ban, bool is_forced)
{
    struct survey survey = survey_addresses(caller->desk->hub, &ban->player);
    if (survey.count == 0)
        caller_print(caller, "They have no session here, so no address is known.");
    for (const struct address_use *use = survey.uses; use < survey.uses + survey.count; use++) {
        const char *text = use->address.label.text[0] ? use->address.label.text : "their address";
        const char *reason = is_forced ? NULL : reason_to_spare(caller->desk, &survey, use);
        if (reason) {
            caller_print(caller,
                         "Did NOT ban %s: %s. They can come back with a new key. If they do, "
                         "ban PLAYER --address bans it all the same.",
                         text, reason);
            continue;
        }
        add_address(ban, &use->address);
        caller_print(caller, "Banned %s, and with it %s.", text,
                     render_count(use->other_sessions, "other session").text);
    }
}

static void report_ban(struct caller *caller)
{
    caller_print(caller, "Banned the key with ID %s. Give that ID to erase or unban.",
                 caller->chore.ruling.player.text);
    caller_succeed(caller);
}

static void ban_target(struct caller *caller)
{
    struct target target;
    if (!target_choose(caller, &target))
        return;
    struct ruling ban =
        hub_draft_ruling(caller->desk->hub, RULING_BAN, &target.player, clock_now());
    memcpy(ban.name, target.name, sizeof ban.name);
    const char *how = caller->words[2] ? caller->words[2] : "";
    if (strcmp(how, "--key-only") != 0)
        ban_addresses(caller, &ban, strcmp(how, "--address") == 0);
    target_rule(caller, &ban, report_ban);
}

void run_ban(struct caller *caller)
{
    const char *how = caller->words[2];
    if (how && strcmp(how, "--key-only") != 0 && strcmp(how, "--address") != 0)
        caller_fail(caller, "after PLAYER, ban takes --key-only or --address, not \"%s\".", how);
    else
        target_look_up(caller, ban_target);
}

static void report_unban(struct caller *caller)
{
    caller_print(caller, "Lifted the ban on %s.", caller->chore.ruling.player.text);
    caller_succeed(caller);
}

static void unban_target(struct caller *caller)
{
    struct hub *hub = caller->desk->hub;
    struct target target;
    if (!target_choose(caller, &target))
        return;
    if (!hub_find_ban(hub, &target.player)) {
        caller_fail(caller, "that player is not banned. Give an ID from bans.");
        return;
    }
    struct ruling ban = hub_draft_ruling(hub, RULING_BAN, &target.player, clock_now());
    struct ruling lifted = {RULING_BAN, ban.player, ban.unix_ms, true, .is_lifted = true};
    target_rule(caller, &lifted, report_unban);
}

void run_unban(struct caller *caller)
{
    target_look_up(caller, unban_target);
}
