// Takes the place of web_port.c when the web's libraries are missing.
#include "server/os/log.h"
#include "server/web_port.h"

bool web_port_open(const struct listener *game, const struct options *options, const char *lan,
                   struct listener **web)
{
    (void)game;
    (void)lan;
    (void)web;
    bool was_asked_for = options->web_port != WEB_PORT_UNSET;
    if (!options->no_web)
        log_line(was_asked_for ? LOG_ERROR : LOG_INFO,
                 "this build has no page: that needs wslay, http-parser and nettle");
    return !was_asked_for;
}
