#include "client/contact.h"

#include <stdio.h>

#include "protocol/json.h"

static const char resume_id[] = "resume";
static const char ping_id[] = "ping";
static const char solver_id[] = "solver";

void request_write(const struct request *request, struct buffer *outbox)
{
    json_encode_request(request, outbox);
    buffer_add_char(outbox, '\n');
}

bool response_has_id(const struct response *response, const char *id)
{
    return response->id.text && strcmp(response->id.text, id) == 0;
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

static void ping(struct contact *contact)
{
    request_write(&(struct request){.type = REQUEST_PING, .id.text = ping_id}, &contact->outbox);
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
    struct request resume = {REQUEST_RESUME, {resume_id}, .as.resume.token = contact->token};
    request_write(&resume, &contact->outbox);
    ping(contact); // what we missed has no last message, but it all comes before the pong
    return CONTACT_OWN_MESSAGE;
}

enum contact_news contact_receive(struct contact *contact, const struct response *response,
                                  int64_t now)
{
    contact->has_pinged = false;
    contact->due_at = now + CONTACT_QUIET_MS;
    if (response->type == RESPONSE_WELCOME)
        return take_welcome(contact, &response->as.welcome);
    if (response_has_id(response, solver_id))
        contact->awaits_solver = false;
    if (response->type == RESPONSE_BYE)
        contact->has_stopped = strcmp(response->as.bye.reason, bye_terms[BYE_SHUTDOWN].word) == 0;
    if (response->type == RESPONSE_HELLO)
        snprintf(contact->token, sizeof contact->token, "%s", response->as.hello.token);
    if (response->type == RESPONSE_ERROR && response_has_id(response, resume_id))
        return go_online(contact, CONTACT_FORGOTTEN);
    if (!response_has_id(response, ping_id))
        return CONTACT_NO_NEWS;
    return contact->state == CONTACT_RESUMING ? go_online(contact, CONTACT_RESUMED)
                                              : CONTACT_OWN_MESSAGE;
}

void contact_lose(struct contact *contact, int64_t now)
{
    contact->state = CONTACT_WAITING;
    contact->outbox.length = 0;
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
    ping(contact);
    contact->has_pinged = true;
    contact->due_at = now + (contact->awaits_solver ? CONTACT_SOLVER_MS : CONTACT_DEAD_MS);
    return CONTACT_NO_NEWS;
}
