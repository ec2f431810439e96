// redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]
#pragma once

struct redis_url {
    char host[256];
    int port;
    int database;
    char user[256];     // may be empty
    char password[512]; // may be empty; never logged
};

// NULL, or what is wrong, in words that repeat none of the URL.
const char *redis_url_parse(const char *text, struct redis_url *url);
