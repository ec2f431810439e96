#include "server/game/player/session.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/game/base/send.h"
#include "server/game/play/attempt_messages.h"

struct session *session_create(struct sessions *sessions, const char *token)
{
    struct session *session = memory_zeroed(sizeof *session);
    session->serial = ++sessions->last_serial;
    if (token) {
        index_add(&sessions->by_token, &session->by_token, token);
        roll_add(&sessions->people, &session->in_people);
    }
    return session;
}

void session_destroy(struct sessions *sessions, struct session *session)
{
    names_release(&sessions->names, &session->handle);
    index_remove(&sessions->by_token, &session->by_token);
    roll_remove(&session->in_people);
    session_set_player(sessions, session, NULL);
    session_set_attempt(sessions, session, NULL);
    free(session);
}

struct session *session_with_token(const struct sessions *sessions, const char *token)
{
    struct index_entry *entry = index_find(&sessions->by_token, token);
    return entry ? CONTAINER_OF(entry, struct session, by_token) : NULL;
}

struct session *session_with_handle(const struct sessions *sessions, const char *handle)
{
    struct handle *found = names_find(&sessions->names, handle);
    return found ? CONTAINER_OF(found, struct session, handle) : NULL;
}

struct session *session_with_drawn_deal(const struct sessions *sessions, const struct deal *deal)
{
    struct index_entry *entry = index_find(&sessions->by_drawn_seed, deal->seed);
    struct session *session = entry ? CONTAINER_OF(entry, struct session, by_drawn_seed) : NULL;
    return session && deal_equal(&attempt_puzzle(session->attempt)->deal, deal) ? session : NULL;
}

struct session *session_next(struct roll_entry *bookmark)
{
    struct roll_entry *entry = roll_next(bookmark);
    return entry ? CONTAINER_OF(entry, struct session, in_people) : NULL;
}

void session_attach(struct session *session, struct link *link)
{
    session->link = link;
    link->session = session;
    if (link->address)
        session->address = link->address;
    if (session->attempt)
        attempt_set_address(session->attempt, session->address);
}

void session_detach(struct session *session)
{
    if (session->link)
        session->link->session = NULL;
    session->link = NULL;
    owed_reply_free(session->owed_reply);
    session->owed_reply = NULL;
}

struct player *session_player(struct sessions *sessions, struct session *session)
{
    if (!session->player)
        session_set_player(sessions, session,
                           player_with_new_key(&sessions->players, sessions->runtime));
    return session->player;
}

void session_set_player(struct sessions *sessions, struct session *session, struct player *player)
{
    if (player == session->player)
        return;
    if (session->player) {
        LIST_REMOVE(session, of_player);
        if (LIST_EMPTY(&session->player->sessions))
            player_destroy(&sessions->players, session->player);
    }
    session->player = player;
    if (player)
        LIST_INSERT_HEAD(&player->sessions, session, of_player);
}

const char *session_name(const struct session *session)
{
    if (session->player && session->player->name)
        return session->player->name;
    return session->handle.stem ? session->handle.stem : session->handle.text;
}

struct response session_hello_message(const struct session *session)
{
    const char *name = session_name(session);
    struct hello_response hello = {.player = session->handle.text,
                                   .token = session_token(session),
                                   .name = names_is_guest(name) ? NULL : name};
    return (struct response){.type = RESPONSE_HELLO, .as.hello = hello};
}

// Two sessions draw the same seed about once in a billion, and then the first keeps it.
static void file_by_drawn_seed(struct sessions *sessions, struct session *session)
{
    const char *seed = attempt_puzzle(session->attempt)->deal.seed;
    if (attempt_has_drawn_seed(session->attempt) && !index_find(&sessions->by_drawn_seed, seed))
        index_add(&sessions->by_drawn_seed, &session->by_drawn_seed, seed);
}

struct attempt *session_take_attempt(struct sessions *sessions, struct session *session)
{
    struct attempt *attempt = session->attempt;
    index_remove(&sessions->by_drawn_seed, &session->by_drawn_seed);
    session->attempt = NULL;
    return attempt;
}

void session_set_attempt(struct sessions *sessions, struct session *session,
                         struct attempt *attempt)
{
    attempt_destroy(session_take_attempt(sessions, session));
    session->attempt = attempt;
    if (attempt) {
        attempt_set_address(attempt, session->address);
        file_by_drawn_seed(sessions, session);
    }
    free(session->win);
    session->win = NULL;
    session->start_seq = ++session->seq;
}

struct response session_state_message(const struct session *session, int64_t now)
{
    struct response state = {.type = RESPONSE_STATE,
                             .as.state = attempt_state_message(session->attempt, now)};
    state.as.state.seq = session->seq;
    state.as.state.start_seq = session->start_seq;
    return state;
}

struct win *session_begin_win(struct session *session, const char *result)
{
    struct win *win = session->win = memory_zeroed(sizeof *win);
    snprintf(win->result, sizeof win->result, "%s", result);
    win->unranked = attempt_ranking(session->attempt).reason;
    return win;
}

struct solved_response session_solved_message(const struct session *session)
{
    struct solved_response solved = attempt_solved_message(session->attempt);
    solved.player = session->handle.text;
    solved.name = session_name(session);
    solved.bot = session->bot != NULL;
    solved.result = session->win->result[0] ? session->win->result : NULL;
    return solved;
}

void session_tell_unranked(struct sessions *sessions, const struct session *session)
{
    enum unranked reason = ranking_lost_by(attempt_ranking_facts(session->attempt));
    send_event(sessions->runtime, session->link,
               (struct response){.type = RESPONSE_UNRANKED,
                                 .as.unranked = {session->start_seq, unranked_terms[reason].word}});
}

void session_owe_reply(struct session *session, const struct request *request)
{
    struct owed_reply *owed = session->owed_reply = memory_zeroed(sizeof *owed);
    owed->request = request_clone(request, &owed->arena);
    session->link->holds |= HOLD_FOR_REPLY;
}

struct owed_reply *session_take_owed_reply(struct session *session)
{
    struct owed_reply *owed = session->owed_reply;
    session->owed_reply = NULL;
    session->link->holds &= ~HOLD_FOR_REPLY;
    return owed;
}

void owed_reply_free(struct owed_reply *owed)
{
    if (owed)
        arena_free(&owed->arena);
    free(owed);
}

struct session_walk session_walk_begin(const struct player *player)
{
    return (struct session_walk){player ? LIST_FIRST(&player->sessions) : NULL, SESSIONS_SEARCHED};
}

struct session *session_walk_next(struct session_walk *walk)
{
    struct session *session = walk->left-- > 0 ? walk->next : NULL;
    if (session)
        walk->next = LIST_NEXT(session, of_player);
    return session;
}
