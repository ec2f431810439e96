// The table of the operator's commands, which both ends of the socket use.
#pragma once

#include "common/problem.h"
#include "server/admin/caller.h"

struct command {
    const char *name;
    const char *arguments;
    const char *help;
    int least_arguments;
    int most_arguments;
    void (*run)(struct caller *caller); // It is NULL for one that needs no server.
    bool needs_records;
};

// It ends with a command that has no name.
extern const struct command commands[];

// Returns the command that these words give, or NULL with the problem set.
const struct command *commands_find(const char *const *words, int count, struct problem *problem);

void commands_run(struct caller *caller);
