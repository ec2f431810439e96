#include "server/cluster/redis/url.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/ascii.h"

enum {
    REDIS_DEFAULT_PORT = 6379,
    MAX_DATABASE = 9999
};

// A % that starts no escape stands for itself, as people paste passwords unescaped.
static bool copy_unescaped(const char *from, const char *end, char *to, size_t size)
{
    size_t length = 0;
    for (; from < end && length + 1 < size; from++) {
        to[length++] = *from;
        if (*from == '%' && end - from > 2 && isxdigit((unsigned char)from[1]) &&
            isxdigit((unsigned char)from[2])) {
            to[length - 1] = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 2;
        }
    }
    to[length] = '\0';
    return from == end;
}

static const char *read_credentials(const char *text, const char *at_sign, struct redis_url *url)
{
    const char *colon = memchr(text, ':', (size_t)(at_sign - text));
    if (!copy_unescaped(text, colon ? colon : text, url->user, sizeof url->user) ||
        !copy_unescaped(colon ? colon + 1 : text, at_sign, url->password, sizeof url->password))
        return "has a user or password that is too long";
    return NULL;
}

static const char *read_place(const char *text, struct redis_url *url)
{
    bool is_bracketed = *text == '[' && strchr(text, ']');
    text += is_bracketed;
    size_t length = strcspn(text, is_bracketed ? "]" : ":/");
    if (length == 0 || !copy_unescaped(text, text + length, url->host, sizeof url->host))
        return "has no host";
    text += length + is_bracketed;

    if (*text == ':') {
        text++;
        int64_t port = ascii_read_number(&text);
        if (port < 1 || port > UINT16_MAX)
            return "has a port that is not from 1 to 65535";
        url->port = (int)port;
    }
    text += *text == '/';
    int64_t database = ascii_read_number(&text);
    url->database = (int)(database % (MAX_DATABASE + 1));
    return *text || database > MAX_DATABASE ? "has something after the host that is not a database"
                                            : NULL;
}

const char *redis_url_parse(const char *text, struct redis_url *url)
{
    *url = (struct redis_url){.port = REDIS_DEFAULT_PORT};
    const char *scheme_end = strstr(text, "://");
    if (strncasecmp(text, "rediss:", strlen("rediss:")) == 0)
        return "asks for TLS, which needs a tunnel such as stunnel";
    if (scheme_end && strncasecmp(text, "redis:", strlen("redis:")) != 0 &&
        strncasecmp(text, "valkey:", strlen("valkey:")) != 0)
        return "has another scheme";
    text = scheme_end ? scheme_end + strlen("://") : text;

    const char *at_sign = strrchr(text, '@');
    const char *fault = at_sign ? read_credentials(text, at_sign, url) : NULL;
    const char *password = getenv("SLIDEPUZZLE_REDIS_PASSWORD");
    if (!url->password[0] && password)
        snprintf(url->password, sizeof url->password, "%s", password);
    return fault ? fault : read_place(at_sign ? at_sign + 1 : text, url);
}
