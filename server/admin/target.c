#include "server/admin/target.h"

#include <stdio.h>

#include "common/ascii.h"
#include "server/os/clock.h"

enum {
    MAX_CANDIDATES = 4,
    MAX_RULINGS_OF_A_KIND = 100000,
};

struct candidates {
    struct digest players[MAX_CANDIDATES];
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

static void add(struct candidates *found, const struct digest *player)
{
    for (size_t i = 0; i < found->count; i++)
        if (digest_equal(&found->players[i], player))
            return;
    if (found->count < MAX_CANDIDATES)
        found->players[found->count++] = *player;
}

// A ban ends its player's sessions, so `erase` and `unban` take the name that they had.
static void add_banned(struct candidates *found, const struct hub *hub, const char *name)
{
    for (const struct ruling *ban = NULL; (ban = hub_next_ban(hub, ban));)
        if (ban->name[0] && ascii_equal_fold(ban->name, name))
            add(found, &ban->player);
}

static struct candidates find_candidates(const struct caller *caller)
{
    struct hub *hub = caller->desk->hub;
    const char *word = caller->words[1];
    const struct player_task *stored = &caller->chore.player;
    bool is_unban = strcmp(caller->words[0], "unban") == 0;
    struct candidates found = {0};
    if (!is_unban && !is_id(word))
        found.count = hub_find_players(hub, word, found.players, MAX_CANDIDATES);
    if (stored->is_known || hub_player_name(hub, &stored->id) || hub_find_ban(hub, &stored->id))
        add(&found, &stored->id);
    if (!is_id(word) && (is_unban || strcmp(caller->words[0], "erase") == 0 || found.count == 0))
        add_banned(&found, hub, word);
    return found;
}

static const char *name_of(const struct caller *caller, const struct digest *player)
{
    const char *name = hub_player_name(caller->desk->hub, player);
    const struct ruling *ban = hub_find_ban(caller->desk->hub, player);
    if (!name && digest_equal(player, &caller->chore.player.id) && caller->chore.player.name[0])
        name = caller->chore.player.name;
    return name ? name : ban ? ban->name : "";
}

static bool refuse_as_unclear(struct caller *caller, const struct candidates *found)
{
    for (size_t i = 0; i < found->count; i++) {
        const struct digest *player = &found->players[i];
        bool has_session = hub_player_name(caller->desk->hub, player) != NULL;
        caller_print(caller, "%s  %-10s  %s", player->text,
                     hub_find_ban(caller->desk->hub, player) ? "banned"
                     : has_session                           ? "in who"
                                                             : "not online",
                     name_of(caller, player));
    }
    return caller_fail(caller, "\"%s\" fits more than one player. Give the ID of one of these.",
                       caller->words[1]);
}

bool target_choose(struct caller *caller, struct target *target)
{
    struct candidates found = find_candidates(caller);
    if (found.count == 0)
        return caller_fail(caller,
                           "there is no player \"%s\". Give a handle or an ID from who or bans, or "
                           "the id of one of their results.",
                           caller->words[1]);
    if (found.count > 1)
        return refuse_as_unclear(caller, &found);
    target->player = found.players[0];
    snprintf(target->name, sizeof target->name, "%s", name_of(caller, &target->player));
    return true;
}

void target_rule(struct caller *caller, const struct ruling *ruling,
                 void (*next)(struct caller *caller))
{
    struct hub *hub = caller->desk->hub;
    if (!ruling->is_lifted && hub_count_rulings(hub, ruling->kind) >= MAX_RULINGS_OF_A_KIND) {
        caller->output.length = 0;
        caller_fail(caller, "%s has been used on %d players, which is the limit.", caller->words[0],
                    MAX_RULINGS_OF_A_KIND);
        return;
    }
    hub_enforce(hub, ruling, clock_now());
    caller->chore = (struct chore){CHORE_RULE, .ruling = *ruling};
    caller_start_chore(caller, next);
}
