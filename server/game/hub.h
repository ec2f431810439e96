// The only door to the game. Inputs come in here, each with the time, and effects go out through
// struct effects. The game does no I/O and reads no clock. Times are milliseconds on a clock that
// never goes back.
#pragma once

#include "protocol/messages/request.h"
#include "server/game/base/link.h"
#include "server/game/player/snapshot.h"
#include "server/game/records/store_task.h"
#include "server/game/solver/job.h"

struct hub;

// The slow work that is done off the loop, and how much of it players may have.
struct hub_services {
    struct job_runner solver;
    bool offers_solver;        // Players may ask for hints. Bots use the solver regardless.
    struct store_runner store; // It is all zero in a build that keeps no records.
    int64_t max_lag_ms;        // See struct runtime.
    int64_t daily_bytes;       // Each address may store this much in a day. 0 is no limit.
    uint64_t own_addresses[2]; // These may store and erase without limit.
};

struct hub *hub_create(const struct effects *effects, const struct hub_services *services);
// Every link has been disconnected by now, and every job handed back.
void hub_destroy(struct hub *hub);

// ---- What players do.

void hub_connect(struct hub *hub, struct link *link, int64_t now);
void hub_request(struct hub *hub, struct link *link, const struct request *request, int64_t now);
// After a win alone, this deals another board like it. At any other time it does nothing.
void hub_play_again(struct hub *hub, struct link *link, int64_t now);
void hub_disconnect(struct hub *hub, struct link *link, int64_t now);

// ---- Time, and slow work that has ended.

// When hub_tick() is next needed, or INT64_MAX. Any input may change it.
int64_t hub_deadline(const struct hub *hub);
// Rings only so many alarms, so the deadline may still be in the past afterwards.
void hub_tick(struct hub *hub, int64_t now);
// Says what to add to the hub's times to get Unix time.
void hub_set_calendar(struct hub *hub, int64_t offset_ms);

void hub_job_done(struct hub *hub, struct job *job, int64_t now);
void hub_store_done(struct hub *hub, struct store_task *task, int64_t now);
// Writes have begun to fail, or work again.
void hub_store_trouble(struct hub *hub, bool is_failing);

// ---- Questions. These change nothing, so an effect may ask them.

bool hub_is_in_room(const struct link *link);
// Whether a result of the link's session is about to be saved. The link is woken after each.
bool hub_awaits_store(const struct hub *hub, const struct link *link);
// Gives the board that the link is racing on just now, or returns false.
bool hub_race_board(const struct hub *hub, const struct link *link, struct response *state);

struct hub_census {
    int64_t rooms;
    int64_t bots;
    int64_t away;
    int64_t solver_queue;
    int64_t unsaved_bytes;
    int64_t is_store_failing;
    int64_t is_draining;
    // These two count from the start.
    int64_t solves;
    int64_t races;
};
struct hub_census hub_census(const struct hub *hub);

// ---- Rooms and sessions that go on after a restart, or on another machine.

// Saves every room as it stands. Call it when the server begins to stop, before the links go.
void hub_stop(struct hub *hub, int64_t now);
// Opens a room that was saved so, after the sessions that had boards have arrived.
void hub_reopen_room(struct hub *hub, const struct room_task *saved, int64_t now);

// Once every link has gone, this lends `keep` a snapshot of each session with a board in progress.
void hub_save_sessions(struct hub *hub, void (*keep)(void *context, const struct snapshot *),
                       void *context, int64_t now);
// A snapshot of the link's session, without its board.
struct snapshot hub_describe(struct hub *hub, const struct link *link);
// Takes the link's session out of its room and out of this hub. The caller needs snapshot_free().
struct snapshot hub_depart(struct hub *hub, struct link *link, int64_t now);
// Makes the session again, for a link that has none. With a NULL link, it waits for a resume.
void hub_arrive(struct hub *hub, struct link *link, const struct snapshot *snapshot, int64_t now);
