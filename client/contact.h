// Whether the server can hear us: notices a dead link, paces new tries, and resumes the session.
#pragma once

#include "common/buffer.h"
#include "protocol/messages/request.h"
#include "protocol/messages/response.h"

enum {
    CONTACT_QUIET_MS = 2000,   // of silence before a ping
    CONTACT_DEAD_MS = 5000,    // of silence after it
    CONTACT_SOLVER_MS = 40000, // the same, when the pong is queued behind a search
    CONTACT_REPEAT_MS = 1000,  // before asking a busy server again
    CONTACT_FIRST_RETRY_MS = 250,
    CONTACT_LAST_RETRY_MS = 4000,
};

enum contact_state {
    CONTACT_DIALLING, // until the server's welcome
    CONTACT_RESUMING, // until it has told us all that we missed
    CONTACT_PUT_OFF,  // until a resume that was answered `busy` gets through
    CONTACT_ONLINE,
    CONTACT_WAITING, // for the next try
};

// What a message, or the passing of time, calls for.
enum contact_news {
    CONTACT_NO_NEWS,
    CONTACT_OWN_MESSAGE, // of no interest to anyone else
    CONTACT_BEGUN,       // the first session
    CONTACT_RESUMED,
    CONTACT_FORGOTTEN, // the old session is gone, and this is a new one
    CONTACT_DEAD,      // hang up, and call contact_lose()
    CONTACT_RETRY,     // connect again
};

// A zeroed contact is dialling for the first time.
struct contact {
    enum contact_state state;
    struct buffer outbox;             // the caller sends and empties it
    char token[TOKEN_MAX_LENGTH + 1]; // empty until the first welcome
    // From the latest welcome: who we are if the resume fails.
    char spare_token[TOKEN_MAX_LENGTH + 1];
    char spare_name[NAME_MAX_BYTES + 1];
    bool has_pinged;
    bool awaits_solver; // for one hint or solution
    bool has_stopped;   // the server said that it would, and has not been back since
    int64_t retry_ms;
    int64_t due_at;
    struct buffer repeat; // lines to send at `repeat_at`, on this link only; the caller frees it
    int64_t repeat_at;
};

// Adds the request to `outbox` as a line.
void request_write(const struct request *request, struct buffer *outbox);
bool response_has_id(const struct response *response, const char *id);
bool response_is_busy(const struct response *response);

static inline bool contact_is_online(const struct contact *contact)
{
    return contact->state == CONTACT_ONLINE;
}

// Sends nothing, and is false, unless we are online.
bool contact_send(struct contact *contact, const struct request *request);
// Sends the request after a pause, unless the link ends first.
void contact_repeat(struct contact *contact, const struct request *request, int64_t now);

enum contact_news contact_receive(struct contact *contact, const struct response *response,
                                  int64_t now);
// The link has ended, or could not be made.
void contact_lose(struct contact *contact, int64_t now);
// Needed again at `due_at`, except while dialling.
enum contact_news contact_tick(struct contact *contact, int64_t now);
