#include "server/admin/target.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/ascii.h"
#include "protocol/messages/label.h"
#include "server/admin/addresses.h"
#include "server/os/clock.h"

enum {
    MAX_CANDIDATES = 16,
    MAX_RULINGS_OF_A_KIND = 100000,
};

struct candidate {
    struct target target;
    struct short_text whereabouts;
};

struct candidates {
    struct candidate items[MAX_CANDIDATES];
    size_t count;
};

// No handle is as long as an ID.
static bool is_id(const char *word)
{
    return strlen(word) == DIGEST_LENGTH && strspn(word, "0123456789abcdef") == DIGEST_LENGTH;
}

void target_look_up(struct caller *caller, void (*next)(struct caller *caller))
{
    const char *word = caller->words[1];
    struct chore *chore = &caller->chore;
    *chore = (struct chore){CHORE_FIND_PLAYER};
    if (is_id(word))
        memcpy(chore->player.id.text, word, DIGEST_LENGTH);
    else if (strlen(word) == RESULT_ID_LENGTH)
        memcpy(chore->result.text, word, RESULT_ID_LENGTH);
    ascii_fold(chore->result.text);
    caller_start_chore(caller, next);
}

// What is first said of a player stands.
static void add(struct candidates *found, const struct digest *player, const char *name,
                struct short_text whereabouts)
{
    for (size_t i = 0; i < found->count; i++)
        if (digest_equal(&found->items[i].target.player, player))
            return;
    if (found->count == MAX_CANDIDATES)
        return;
    struct candidate *candidate = &found->items[found->count++];
    *candidate = (struct candidate){{*player}, whereabouts};
    snprintf(candidate->target.name, sizeof candidate->target.name, "%s", name);
}

static bool is_called(const char *name, const char *key)
{
    char *own = label_key(name);
    bool is_same = *own && strcmp(own, key) == 0;
    free(own);
    return is_same;
}

// Whoever comes second to a name gets the suffix, and may be the real owner or the impostor. So a
// word fits everyone of that name, and not only the one who has it as a handle.
static void add_present(struct candidates *found, const struct caller *caller, const char *key)
{
    const struct digest *id = &caller->chore.player.id;
    hub_give_ids(caller->desk->hub, caller->words[1]);
    struct people people;
    desk_walk_people(caller->desk, &people);
    for (struct session_report session; people_next(&people, &session);)
        if (session.player.text[0] &&
            (digest_equal(id, &session.player) || is_called(session.handle, key) ||
             is_called(session.name, key)))
            add(found, &session.player, session.name,
                short_text("%-23s  %s", address_text(&session.address).text, session.handle));
    people_end(&people);
}

// A ban ends its player's sessions, so the name that they had goes on meaning them.
static void add_banned(struct candidates *found, const struct caller *caller, const char *key)
{
    for (const struct ruling *ban = NULL; (ban = hub_next_ban(caller->desk->hub, ban));)
        if (digest_equal(&caller->chore.player.id, &ban->player) || is_called(ban->name, key))
            add(found, &ban->player, ban->name, short_text("%-23s  %s", "banned", ban->name));
}

static void find_candidates(struct candidates *found, const struct caller *caller,
                            enum target_scope scope)
{
    const struct player_task *stored = &caller->chore.player;
    const char *word = caller->words[1];
    // Nobody may make an ID unclear by choosing a name that folds to it.
    char *key = label_key(is_id(word) || label_fault(word) ? "" : word);
    if (scope == TARGET_ANYONE)
        add_present(found, caller, key);
    add_banned(found, caller, key);
    if (stored->is_known)
        add(found, &stored->id, stored->name, short_text("%-23s  %s", "by a result", stored->name));
    free(key);
}

static bool refuse_as_unclear(struct caller *caller, const struct candidates *found)
{
    for (const struct candidate *each = found->items; each < found->items + found->count; each++)
        caller_print(caller, "%s  %s", each->target.player.text, each->whereabouts.text);
    return caller_fail(caller, "\"%s\" fits more than one player. Give the ID of one of these%s.",
                       caller->words[1], found->count == MAX_CANDIDATES ? ", or one from who" : "");
}

bool target_choose(struct caller *caller, enum target_scope scope, struct target *target)
{
    struct candidates found = {0};
    find_candidates(&found, caller, scope);
    if (found.count == 0 && scope == TARGET_BANNED)
        return caller_fail(caller, "\"%s\" is not banned. Give an ID or an address from bans.",
                           caller->words[1]);
    if (found.count == 0)
        return caller_fail(caller,
                           "there is no player \"%s\". Give a handle or an ID from who or bans, or "
                           "the id of one of their results.",
                           caller->words[1]);
    if (found.count > 1)
        return refuse_as_unclear(caller, &found);
    *target = found.items[0].target;
    caller->subject = target->player;
    return true;
}

void target_rule(struct caller *caller, const struct ruling *ruling,
                 void (*next)(struct caller *caller))
{
    struct hub *hub = caller->desk->hub;
    bool replaces_a_ban = ruling->kind == RULING_BAN && hub_find_ban(hub, &ruling->player);
    if (!replaces_a_ban && hub_count_rulings(hub, ruling->kind) >= MAX_RULINGS_OF_A_KIND) {
        caller->output.length = 0;
        caller_fail(caller, "%s has been used on %d players, which is the limit.", caller->words[0],
                    MAX_RULINGS_OF_A_KIND);
        return;
    }
    hub_enforce(hub, ruling, clock_now());
    caller->chore = (struct chore){CHORE_RULE, .ruling = *ruling};
    caller_start_chore(caller, next);
}
