// From a terminal's bytes to keys and clicks. A sequence may be split across any number of reads.
#pragma once

#include "client/state/keypress.h"

// For an arrow, or one of wasd and hjkl; otherwise DIRECTION_COUNT.
enum direction key_direction(struct key key);

// A zeroed parser is ready for use.
struct key_parser {
    enum {
        KEYS_IDLE,
        KEYS_AFTER_ESCAPE,
        KEYS_IN_SEQUENCE,
        KEYS_SKIPPING,
    } state;
    char parameters[32]; // longer ones are cut: they belong to no sequence that we know
    size_t length;
    int skip;
};

// True when `byte` completes a key. Unknown sequences are dropped whole.
bool keys_feed(struct key_parser *parser, char byte, struct key *key);

// Only silence tells the Esc key from the start of a sequence: call this after a pause.
bool keys_pause(struct key_parser *parser, struct key *key);
