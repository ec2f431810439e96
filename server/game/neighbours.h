// The hub's inputs and effects for being one of several machines. One machine uses none of this.
#pragma once

#include "server/game/hub.h"

// Like the host's effects, these only queue. All zero on one machine.
struct neighbours {
    void *context;
    char token_prefix[TOKEN_MAX_LENGTH - TOKEN_LENGTH + 1];
    void (*room_changed)(void *context, const char *key, bool is_open);
    // `left_ms` is 0 at the race's end.
    void (*race_changed)(void *context, const struct board *start, int64_t age_ms, int64_t left_ms);
    // Every solve in the lobby. `is_told` when it was within the cap on what bystanders hear.
    void (*solved)(void *context, const struct response *solved, bool is_told);
};

// Puts `host` in place of the hub's own, which it returns.
struct hub_host hub_meet_neighbours(struct hub *hub, struct neighbours neighbours,
                                    struct hub_host host);

void hub_hear_solve(struct hub *hub, const struct response *solved, int64_t now);
void hub_hear_race(struct hub *hub, const struct board *start, int64_t age_ms, int64_t left_ms,
                   int64_t now);
// Calls `race_changed` again for each race under way here.
void hub_repeat_races(struct hub *hub, int64_t now);
// Before asking the others to repeat theirs.
void hub_forget_races_elsewhere(struct hub *hub);

// Sends everyone in the room to the lobby: another machine has it now.
void hub_close_room(struct hub *hub, const char *key, int64_t now);

// Whether this token would resume a session here; one from before a restart is then filed under it.
// `link`, unless NULL, is set to the session's, which may be NULL.
bool hub_claim_token(struct hub *hub, const char *token, struct link **link);
// Of every session that is away, or in the lobby.
void hub_visit_tokens(const struct hub *hub, void (*visit)(void *context, const char *token),
                      void *context);
// Whether a result of the link's session is about to be saved. The link is woken when none is.
bool hub_awaits_store(const struct hub *hub, const struct link *link);

// A session on its way between machines.
struct traveller {
    char token[TOKEN_MAX_LENGTH + 1];
    char unclaimed_key[32];
    int64_t seq;
    int64_t start_seq;
    bool is_muted;
    struct result so_far; // owned. With no start board, it has only the name and the player.
    // The rest is of the attempt.
    enum unranked origin;
    int64_t requests;
    bool is_seed_secret;
    bool is_race;
    bool is_stopped;
    bool is_assisted;
    bool has_undone;
    bool is_filed;
};

// The link's session, less its board.
struct traveller hub_describe(struct hub *hub, const struct link *link);
// Takes the session out of this hub, and out of any room, leaving the link with none.
struct traveller hub_depart(struct hub *hub, struct link *link, int64_t now);
// Gives the traveller's session to a link that has none, in place of any other with its token.
// With a NULL link, the session waits for a resume.
void hub_arrive(struct hub *hub, struct link *link, const struct traveller *traveller, int64_t now);
