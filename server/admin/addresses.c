#include "server/admin/addresses.h"

#include <inttypes.h>
#include <stdlib.h>
#include <uv.h>

#include "server/net/admission.h"

#define REMOTE "remote-"

enum {
    HASH_DIGITS = 16
};

struct short_text address_text(const struct link_address *address)
{
    if (address->label.text[0] || !address->hash)
        return short_text("%s", address->hash ? address->label.text : "-");
    return short_text(REMOTE "%016" PRIx64, address->hash);
}

static bool parse_hash(const char *digits, struct link_address *address)
{
    address->hash = strtoull(digits, NULL, 16);
    return strspn(digits, "0123456789abcdef") == HASH_DIGITS && !digits[HASH_DIGITS] &&
           address->hash;
}

bool address_parse(const char *text, struct link_address *address)
{
    *address = (struct link_address){0};
    if (strncmp(text, REMOTE, strlen(REMOTE)) == 0)
        return parse_hash(text + strlen(REMOTE), address);

    struct short_text bare = short_text("%s", text);
    char *slash = strchr(bare.text, '/');
    if (slash && strcmp(slash, "/64") == 0)
        *slash = '\0';
    struct sockaddr_storage peer = {0};
    if (uv_ip4_addr(text, 0, (struct sockaddr_in *)&peer) != 0 &&
        uv_ip6_addr(bare.text, 0, (struct sockaddr_in6 *)&peer) != 0)
        return false;
    address->hash = admission_address_hash(&peer);
    admission_address_text(&peer, address->label.text, sizeof address->label.text);
    return true;
}
