// All that the full-screen client knows. Messages and keys go in, each with the time, and requests
// come out in the reconnect's outbox. It does no I/O and reads no clock.
#pragma once

#include "client/state/feed.h"
#include "client/state/game.h"
#include "client/state/keypress.h"
#include "client/state/records.h"
#include "client/state/replay.h"
#include "client/state/room.h"
#include "client/state/settings.h"

enum {
    MAX_HELD_KEYS = 4096,
    PROMPT_MAX_BYTES = 4096,
    FINISH_GUARD_MS = 1000, // keys meant for the board must not skip what follows a race
};

enum scene {
    SCENE_BOARD, // our own, alone or in a race
    SCENE_ROOM,
    SCENE_COUNTDOWN,
    SCENE_WATCH,
    SCENE_RESULTS,
};

// What to ask for in a new session.
struct rejoin {
    char name[NAME_MAX_BYTES + 1];               // empty for a guest
    char room[4 * ROOM_NAME_MAX_CHARACTERS + 1]; // empty for the lobby
    bool watch;
    bool was_in_room;
    bool has_setup; // `setup` is still to be sent or confirmed
    struct setup_request setup;
    int64_t limit_ms;    // of a room that was lost, or 0
    bool wants_bot;      // to race as soon as we are in a room
    bool has_kept_solve; // --replay or --ghost is yet to be answered
    bool is_rejoining;   // after a restart that kept our session but not our room
    bool keeps_board;    // once we have rejoined, our board stays on the screen
};

struct hint {
    int64_t seq; // of the board that was asked about
    int tile;    // once a hint has come
};

struct prompt {
    bool is_open;
    bool is_refused;                 // the line was refused, and has not been edited since
    char text[PROMPT_MAX_BYTES + 1]; // kept as a draft when GO closes the prompt
};

struct model {
    const struct settings *settings; // borrowed
    struct reconnect reconnect;
    // The caller keeps these two for the next visit.
    char key[4 * KEY_MAX_CHARACTERS + 1];
    char chosen_name[NAME_MAX_BYTES + 1];
    struct rejoin rejoin;
    struct game game;
    struct room room;
    struct feed feed;
    struct prompt prompt;
    struct hint hint;
    struct records records;
    struct replay replay; // covers the records, which in turn cover the scene
    struct panel popup;   // a long reply, shown over everything until it is dismissed
    bool awaits_saved;    // we have said that a solve is not saved yet
    bool invert;
    bool colour_by_rows;
    bool is_practising; // alone on a board, in a room
    char player[NAME_MAX_BYTES + 1];
    struct problem notice; // shown until the next key

    enum {
        ASKING_NOTHING,
        ASKING_FORFEIT,
        ASKING_QUIT
    } asking;
    int typed_tile; // the digits so far, or 0
    int64_t enter_ignored_until;
    int64_t guarded_until; // most keys are ignored until then
    int64_t results_at;
    struct key held[MAX_HELD_KEYS]; // pressed while the game was waiting for the server
    size_t held_count;

    bool quitting;
    bool failed; // the notice says why, and nothing more can be done
};

// The model must not be moved afterwards. `key` and `name` are NULL or empty on a first visit.
void model_init(struct model *model, const struct settings *settings, const char *key,
                const char *name);
void model_free(struct model *model);

enum scene model_scene(const struct model *model);
// Whether the records or a replay hide the scene.
bool model_is_browsing(const struct model *model);
// The panel that is on the screen, or NULL.
struct panel *model_panel(struct model *model);
// Whether we are in a race, and have neither finished nor stopped.
bool model_is_racing(const struct model *model);
bool model_is_ready_to_race(const struct model *model);
// Whether a countdown is running for a race that we are in.
bool model_is_starting(const struct model *model);
// False, with a notice, in a race. Keys would be held while we waited for the server to refuse.
bool model_check_not_racing(struct model *model);

// For requests that leave the board alone. False, with a notice, when we are offline.
bool model_send(struct model *model, struct request request);
// Empties the popup, and returns its text for the caller to write.
struct buffer *model_open_popup(struct model *model);
void model_stop_browsing(struct model *model);
// Each may be NULL, to leave it as it is.
void model_remember(struct model *model, const char *key, const char *name);
void model_deal_again(struct model *model);
void model_quit(struct model *model);
