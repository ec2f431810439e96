// Addresses as the operator reads and types them. Of a connection on another node only a hash of
// the address is known, which is written as "remote-" and 16 hex digits.
#pragma once

#include "common/short_text.h"
#include "server/game/base/link.h"

// It is "-" for an address that is not known.
struct short_text address_text(const struct link_address *address);
// Takes what address_text() gives, or any IPv6 address for its /64. Returns false for other text.
bool address_parse(const char *text, struct link_address *address);
