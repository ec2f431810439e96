// The command line, held to the same rules as the server's before anything is sent.
#pragma once

#include "common/arena.h"
#include "protocol/messages/request.h"

enum {
    HOST_MAX_BYTES = 255
};

enum options_action {
    OPTIONS_PLAY,
    OPTIONS_EXPORT,
    OPTIONS_HELP,
    OPTIONS_VERSION,
};

struct options {
    enum options_action action;
    const char *host;
    int port;
    bool invert;
    struct request hello; // for its name
    struct request join;  // worth sending only if it has a room
    struct request deal;
    struct request bot;
    struct request errand; // a replay or a ghost, to begin with
    bool has_errand;
    bool has_bot;       // to race at once
    struct arena arena; // owns all the text above
};

extern const char options_usage[];

// May reorder `arguments`. Whatever the outcome, the caller calls options_free().
bool options_parse(struct options *options, int count, char **arguments, struct problem *problem);
void options_free(struct options *options);

static inline bool options_want_room(const struct options *options)
{
    return options->join.as.join.room || options->has_bot;
}

// What the options ask of a room's races; false if nothing. `setup` borrows from them.
bool options_setup(const struct options *options, struct setup_request *setup);
