// The command line, held to the same rules as the server's before anything is sent.
#pragma once

#include "client/state/settings.h"
#include "common/arena.h"

enum options_action {
    OPTIONS_PLAY,
    OPTIONS_EXPORT,
    OPTIONS_DOWNLOAD,
    OPTIONS_HELP,
    OPTIONS_VERSION,
};

struct options {
    enum options_action action;
    struct settings settings;
    struct arena arena; // owns the text in the settings
};

extern const char options_usage[];

// May reorder `arguments`. Whatever the outcome, the caller calls options_free().
bool options_parse(struct options *options, int count, char **arguments, struct problem *problem);
void options_free(struct options *options);
