// Who we are: the key, its name, and the keys that we had before.
#pragma once

#include "client/state/feed.h"
#include "client/state/reconnect.h"
#include "client/state/settings.h"

struct named_key {
    char key[4 * KEY_MAX_CHARACTERS + 1];
    char name[NAME_MAX_BYTES + 1];
};

// Zeroed, it is a first visit. Read freely.
struct identity {
    struct named_key own;      // The caller keeps this for the next visit.
    const char *unsent_name;   // borrowed: such as --name, until the server has it
    struct named_key offered;  // a key that is being checked, with any name that was typed with it
    bool is_withheld;          // A scoreboard shows no key, so that it cannot take that key's seat.
    bool is_changing;          // A request about `offered` is unanswered.
    bool has_missed_erasure;   // The server told us of it only when we gave our key.
    bool is_erasing;           // `erase` is unanswered, so the name must not be kept.
    struct named_key erased;   // The caller forgets this key, and then clears it.
    struct named_key *earlier; // owned; the oldest comes first
    size_t earlier_count;
};

// Either text may be NULL.
struct named_key named_key_of(const char *key, const char *name);

void identity_free(struct identity *identity);
// Ignores a key that is listed already.
void identity_add_earlier(struct identity *identity, struct named_key earlier);

// Leaves us with no key or name, as on a first visit. The other earlier keys stay.
void identity_forget(struct identity *identity);

// Tells a session whose it is.
void identity_greet(struct identity *identity, struct reconnect *reconnect);
// Whether this is the reply to that, and says that our key has been erased.
bool identity_was_erased(const struct response *response);

// The request that asks whose a key is. If the server knows the key, it is then adopted.
struct request identity_offer(struct identity *identity, const struct hello_request *hello);
// The request that adopts the offered key. It borrows from the identity.
struct request identity_adoption(const struct identity *identity);

// Follows `hello`. True for the `whose` that answers an offer.
bool identity_receive(struct identity *identity, const struct response *response,
                      struct reconnect *reconnect, struct feed *feed);

// The text of /key.
void identity_describe(const struct identity *identity, const struct settings *settings,
                       struct buffer *text);
