// Connections to one server. Every protocol here is read as lines, and a reply is known by how its
// line starts. An error from the server, or a closed connection, ends the run.
#pragma once

#include "tests/bench/load/report.h"
#include "tests/bench/load/server.h"

enum {
    MAX_OWED = 128
};

struct player {
    struct crowd *crowd;
    int socket;
    struct buffer partial; // a line that has yet to end
    int64_t asked;
    int64_t answered;
    int64_t asked_at[MAX_OWED]; // a ring
    bool goes_right;            // moves go to and fro, so they are legal and never solve
    bool has_moved;             // in this phase; until then, a reply may bring a new board
};

struct crowd {
    const struct server *server; // borrowed
    struct player *players;
    int count;
    const char *reply; // how the lines that are waited for start
    int64_t asked;
    int64_t answered;
    struct series latencies_us;
    // Called when a player has had all its replies. Optional.
    void (*on_answered)(struct player *player);
    void *context;
};

// Each player has made `greeting` by the time this returns. Free it with crowd_destroy().
struct crowd *crowd_create(const struct server *server, int count, struct exchange greeting);
void crowd_destroy(struct crowd *crowd);

// Starts a phase, with nothing owed. Lines that are not `reply` are read and ignored.
void crowd_expect(struct crowd *crowd, const char *reply);
// Every player makes the exchange.
void crowd_exchange(struct crowd *crowd, struct exchange exchange);

// `request` may be empty, to wait for an event.
void player_ask(struct player *player, const char *request, int replies);
void player_move(struct player *player, int moves);

// While any of these waits, it reads for every crowd.
void crowds_idle(int ms);
// Returns how many replies never came.
int64_t crowd_drain(struct crowd *crowd);
// Ends the run unless every reply comes.
void crowd_await(struct crowd *crowd);

// Work that goes round a crowd at a steady rate, whether or not replies have come.
struct pace {
    struct crowd *crowd;
    int a_second;
    void (*act)(struct player *player);
    int64_t turns;
    int64_t skipped; // turns of players who were owed too much already
};

// Takes every turn that falls within `ms`, and returns how many seconds that really took.
double paces_run(struct pace *paces, size_t count, int ms);
void player_move_once(struct player *player);

int64_t now_ns(void);
