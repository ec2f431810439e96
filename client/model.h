// All that the full-screen client knows. Messages and keys go in, each with the time, and requests
// come out in `outbox`. It does no I/O and reads no clock.
#pragma once

#include "client/game.h"
#include "client/keys.h"
#include "client/options.h"

enum {
    FEED_LENGTH = 4,
    FEED_LINE_BYTES = 320,
    MAX_HELD_KEYS = 4096,
};

struct model {
    struct game game;
    struct buffer outbox; // the caller sends and empties it
    bool easy;
    bool invert;
    bool colour_by_rows;
    char player[NAME_MAX_BYTES + 1];
    struct problem notice;                   // shown until the next key
    char feed[FEED_LENGTH][FEED_LINE_BYTES]; // newest first

    int typed_tile; // the digits so far, or 0
    int64_t enter_ignored_until;
    struct key held[MAX_HELD_KEYS]; // pressed while the game was waiting for the server
    size_t held_count;

    bool quitting;
    bool failed; // the notice says why, and nothing more can be done
};

// Asks for the first board. The model must not be moved afterwards.
void model_init(struct model *model, const struct options *options);
void model_free(struct model *model);

void model_receive(struct model *model, const struct response *response, int64_t now);
void model_quit(struct model *model);
