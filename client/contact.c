#include "client/contact.h"

#include <stdio.h>

#include "protocol/json/json.h"

static const char resume_id[] = "resume";
static const char ping_id[] = "ping";
static const char solver_id[] = "solver";
static const struct request ping = {.type = REQUEST_PING, .id.text = ping_id};

void request_write(const struct request *request, struct buffer *outbox)
{
    json_encode_request(request, outbox);
    buffer_add_char(outbox, '\n');
}

bool response_has_id(const struct response *response, const char *id)
{
    return response->id.text && strcmp(response->id.text, id) == 0;
}

bool response_is_busy(const struct response *response)
{
    return response->type == RESPONSE_ERROR &&
           strcmp(response->as.error.code, error_terms[ERROR_BUSY].word) == 0;
}

bool contact_send(struct contact *contact, const struct request *request)
{
    if (!contact_is_online(contact))
        return false;
    struct request sent = *request;
    if (sent.type == REQUEST_HINT || sent.type == REQUEST_SOLVE) {
        sent.id.text = solver_id;
        contact->awaits_solver = true;
    }
    request_write(&sent, &contact->outbox);
    return true;
}

void contact_repeat(struct contact *contact, const struct request *request, int64_t now)
{
    request_write(request, &contact->repeat);
    contact->due_at = contact->repeat_at = now + CONTACT_REPEAT_MS;
}

static struct request resume_of(const struct contact *contact)
{
    return (struct request){REQUEST_RESUME, {resume_id}, .as.resume.token = contact->token};
}

static enum contact_news go_online(struct contact *contact, enum contact_news news)
{
    if (news != CONTACT_RESUMED)
        memcpy(contact->token, contact->spare_token, sizeof contact->token);
    contact->state = CONTACT_ONLINE;
    contact->retry_ms = 0;
    contact->has_stopped = false;
    return news;
}

static enum contact_news take_welcome(struct contact *contact,
                                      const struct welcome_response *welcome)
{
    snprintf(contact->spare_token, sizeof contact->spare_token, "%s", welcome->token);
    snprintf(contact->spare_name, sizeof contact->spare_name, "%s", welcome->player);
    if (!*contact->token)
        return go_online(contact, CONTACT_BEGUN);

    contact->state = CONTACT_RESUMING;
    struct request resume = resume_of(contact);
    request_write(&resume, &contact->outbox);
    // What we missed has no last message, but it all comes before the pong.
    request_write(&ping, &contact->outbox);
    return CONTACT_OWN_MESSAGE;
}

// Our session may be alive on a node that this one cannot reach just now.
static enum contact_news put_off_resume(struct contact *contact, int64_t now)
{
    struct request resume = resume_of(contact);
    contact->state = CONTACT_PUT_OFF;
    contact_repeat(contact, &resume, now);
    contact_repeat(contact, &ping, now);
    return CONTACT_OWN_MESSAGE;
}

enum contact_news contact_receive(struct contact *contact, const struct response *response,
                                  int64_t now)
{
    contact->has_pinged = false;
    contact->due_at = contact->repeat.length > 0 ? contact->repeat_at : now + CONTACT_QUIET_MS;
    if (response->type == RESPONSE_WELCOME)
        return take_welcome(contact, &response->as.welcome);
    if (response_has_id(response, solver_id))
        contact->awaits_solver = false;
    if (response->type == RESPONSE_BYE)
        contact->has_stopped = strcmp(response->as.bye.reason, bye_terms[BYE_SHUTDOWN].word) == 0;
    if (response->type == RESPONSE_HELLO)
        snprintf(contact->token, sizeof contact->token, "%s", response->as.hello.token);
    if (response->type == RESPONSE_ERROR && response_has_id(response, resume_id))
        return response_is_busy(response) ? put_off_resume(contact, now)
                                          : go_online(contact, CONTACT_FORGOTTEN);
    if (response_has_id(response, resume_id))
        contact->state = CONTACT_RESUMING;
    if (!response_has_id(response, ping_id))
        return CONTACT_NO_NEWS;
    return contact->state == CONTACT_RESUMING ? go_online(contact, CONTACT_RESUMED)
                                              : CONTACT_OWN_MESSAGE;
}

void contact_lose(struct contact *contact, int64_t now)
{
    contact->state = CONTACT_WAITING;
    contact->outbox.length = contact->repeat.length = 0;
    contact->awaits_solver = false;
    contact->retry_ms = contact->retry_ms ? 2 * contact->retry_ms : CONTACT_FIRST_RETRY_MS;
    if (contact->retry_ms > CONTACT_LAST_RETRY_MS)
        contact->retry_ms = CONTACT_LAST_RETRY_MS;
    contact->due_at = now + contact->retry_ms;
}

enum contact_news contact_tick(struct contact *contact, int64_t now)
{
    if (contact->state == CONTACT_DIALLING || now < contact->due_at)
        return CONTACT_NO_NEWS;
    if (contact->state == CONTACT_WAITING) {
        contact->state = CONTACT_DIALLING;
        return CONTACT_RETRY;
    }
    if (contact->has_pinged)
        return CONTACT_DEAD;
    if (contact->repeat.length > 0)
        buffer_add(&contact->outbox, contact->repeat.bytes, contact->repeat.length);
    else
        request_write(&ping, &contact->outbox);
    contact->repeat.length = 0;
    contact->has_pinged = true;
    contact->due_at = now + (contact->awaits_solver ? CONTACT_SOLVER_MS : CONTACT_DEAD_MS);
    return CONTACT_NO_NEWS;
}
