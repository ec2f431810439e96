// The server's command line.
#pragma once

#include "server/net/admission.h"

// Strings point into argv.
struct options {
    int port;
    const char *bind; // NULL for every interface
    struct admission_limits limits;
};

// Exits after --help and --version, and with status 2 after saying what is wrong.
struct options options_parse(int argc, char **argv);
