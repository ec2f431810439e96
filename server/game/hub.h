// The whole game, with no I/O and no clock. Inputs come in with the time; effects go out through
// the host. Times are milliseconds on a clock that never goes back.
#pragma once

#include "protocol/messages/request.h"
#include "protocol/messages/response.h"
#include "server/game/records/store_task.h"
#include "server/game/solver/job.h"

// Why the host must hold back a link's further requests.
enum {
    HOLD_FOR_REPLY = 1U << 0,
    HOLD_FOR_STORE = 1U << 1, // it solves faster than the disk writes
    HOLD_FOR_HOST = 1U << 2,  // never set by the hub
};

// The hub's end of a connection. The host owns it, and keeps it in place from hub_connect() until
// hub_disconnect().
struct link {
    struct session *session; // the hub's; NULL once the hub has closed the link
    bool text_mode;          // the host's: whether the last request was typed as text
    bool is_remote;          // the host's: its socket is on another machine
    uint8_t holds;           // the hub's
};

enum delivery {
    DELIVERY_REPLY,
    DELIVERY_EVENT,
    DELIVERY_SNAPSHOT, // an event that the next one replaces, so a slow link may go without
};

// Effects are only queued: none may call back into the hub. Arguments are borrowed for the call.
struct hub_host {
    void *context;
    void (*send)(void *context, struct link *const *links, size_t count,
                 const struct response *response, enum delivery delivery);
    // A hold has been lifted, perhaps with no message to show for it.
    void (*wake)(void *context, struct link *link);
    // Comes after the link's `bye`.
    void (*close)(void *context, struct link *link);
    // Fills `bytes` from a source fit for secrets.
    void (*random)(void *context, void *bytes, size_t length);
};

// Slow work, done off the loop.
struct hub_services {
    struct job_runner solver;
    bool offers_solver;        // to players; bots plan regardless
    struct store_runner store; // all zero in a build that keeps no records
};

struct hub *hub_create(const struct hub_host *host, const struct hub_services *services);
// Every link has been disconnected by now, and every job handed back.
void hub_destroy(struct hub *hub);

void hub_connect(struct hub *hub, struct link *link, int64_t now);
void hub_request(struct hub *hub, struct link *link, const struct request *request, int64_t now);
void hub_blank_line(struct hub *hub, struct link *link, int64_t now);
void hub_job_done(struct hub *hub, struct job *job, int64_t now);
void hub_store_done(struct hub *hub, struct store_task *task, int64_t now);
// Writes have begun to fail, or work again.
void hub_store_trouble(struct hub *hub, bool is_failing);
// What to add to the hub's times to get Unix time.
void hub_set_calendar(struct hub *hub, int64_t offset_ms);
void hub_disconnect(struct hub *hub, struct link *link, int64_t now);

// Whether others would be kept waiting if this link died unnoticed.
bool hub_is_awaited(const struct link *link);

// When hub_tick() is next needed, or INT64_MAX. Any input may change it.
int64_t hub_deadline(const struct hub *hub);
void hub_tick(struct hub *hub, int64_t now);

// Across a restart. Once every link has gone, hub_park() shows each board in progress;
// hub_restore() takes one back. Both only borrow the game.
void hub_park(struct hub *hub, void (*keep)(void *context, const struct parked_game *game),
              void *context, int64_t now);
void hub_restore(struct hub *hub, const struct parked_game *game, int64_t now);

struct hub_census {
    int64_t rooms;
    int64_t bots;
    int64_t absentees;
    int64_t solver_queue;
    int64_t unsaved_bytes;
    int64_t is_store_failing;
    // Since the start.
    int64_t solves;
    int64_t races;
};
struct hub_census hub_census(const struct hub *hub);
