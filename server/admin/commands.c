#include "server/admin/commands.h"

#include "server/admin/handlers.h"
#include "server/os/log.h"

const struct command commands[] = {
    {"who", "", "list the sessions, the newest first", 0, 0, run_who},
    {"rooms", "", "list the open rooms", 0, 0, run_rooms},
    {"announce", "TEXT", "tell everyone who is connected", 1, 1, run_announce},
    {"drain", "[SECONDS]", "start no race, wait for those under way (900 s), and stop", 0, 1,
     run_drain},
    {"rename", "PLAYER NAME", "replace a player's name everywhere", 2, 2, run_rename, true},
    {"ban", "PLAYER [HOW]", "keep them out; HOW is --key-only, --address or an address", 1, 2,
     run_ban, true},
    {"unban", "PLAYER", "lift a ban, or give an address to let just that in", 1, 1, run_unban,
     true},
    {"bans", "", "list the bans", 0, 0, run_bans, true},
    {"erase", "PLAYER", "erase all of a player's data", 1, 1, run_erase, true},
    {"remove", "RESULT", "remove one solve from the records", 1, 1, run_remove, true},
    {"prune", "[DAYS]", "delete unranked results (over DAYS old), and shrink the file", 0, 1,
     run_prune, true},
    {"backup", "FILE", "copy the records to a new file", 1, 1},
    {NULL},
};

const struct command *commands_find(const char *const *words, int count, struct problem *problem)
{
    const struct command *command = commands;
    while (command->name && strcmp(command->name, words[0]) != 0)
        command++;
    if (!command->name)
        problem_set(problem, ERROR_UNKNOWN_TYPE, "there is no admin command \"%s\".",
                    excerpt_of(words[0]).text);
    else if (count - 1 < command->least_arguments || count - 1 > command->most_arguments)
        problem_set(problem, ERROR_BAD_REQUEST, "write it as: %s%s%s%s", command->name,
                    *command->arguments ? " " : "", command->arguments,
                    count > 2 ? ". Put quotes around a word that holds a space." : "");
    else
        return command;
    return NULL;
}

void commands_run(struct caller *caller)
{
    struct problem problem;
    const struct command *command = commands_find(caller->words, caller->word_count, &problem);
    if (!command) {
        caller_fail(caller, "%s", problem.message);
    } else if (!command->run) {
        caller_fail(caller, "%s is not for the server to do.", command->name);
    } else if (command->needs_records && !caller->desk->store) {
        caller_fail(caller, "%s needs records, and this server was built without SQLite or nettle.",
                    command->name);
    } else {
        log_line(command->most_arguments ? LOG_INFO : LOG_DEBUG, "the operator asks for %s",
                 command->name);
        caller->logged_as = command->most_arguments ? command->name : NULL;
        command->run(caller);
    }
}
