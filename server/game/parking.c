#include "server/game/parking.h"

#include "server/game/session.h"
#include "server/game/world.h"

// No typed token can look like this, since those are folded to lower case.
#define PARKED_PREFIX "PARKED "

static struct digest digest_of_token(const struct hub *hub, const struct session *session)
{
    if (!session->is_restored)
        return hub->services.store.digest(session_token(session));
    struct digest digest;
    memcpy(digest.text, session_token(session) + strlen(PARKED_PREFIX), sizeof digest.text);
    return digest;
}

struct result parking_describe(struct hub *hub, struct session *session)
{
    struct result so_far = keeping_describe(hub, session);
    if (session->attempt->is_unrecorded) {
        so_far.start = session->attempt->board;
        so_far.deal = (struct deal){so_far.deal.rows, so_far.deal.cols};
        so_far.moves = 0;
    }
    return so_far;
}

static struct parked_game describe(struct hub *hub, struct session *session)
{
    struct parked_game game = {.token = digest_of_token(hub, session),
                               .seq = session->seq,
                               .start_seq = session->start_seq,
                               .so_far = parking_describe(hub, session)};
    if (session->identity.unclaimed_key) // it cannot be kept, so they start as a new guest
        game.so_far.player = (struct digest){0};
    return game;
}

void hub_park(struct hub *hub, void (*keep)(void *context, const struct parked_game *game),
              void *context, int64_t now)
{
    hub->now = now;
    struct session_queue *queues[] = {&hub->absentees.racers, &hub->absentees.others};
    for (size_t i = 0; i < COUNT_OF(queues); i++) {
        struct session *session = NULL;
        TAILQ_FOREACH (session, queues[i], absence.in_queue) {
            if (session->attempt && !attempt_is_over(session->attempt)) {
                struct parked_game game = describe(hub, session);
                keep(context, &game);
            }
        }
    }
}

struct attempt *parking_replay(struct hub *hub, const struct result *so_far)
{
    struct attempt *attempt = attempt_create(board_clone(so_far->start), &so_far->deal,
                                             UNRANKED_RESTORED, hub->now - so_far->total_ms);
    memcpy(attempt->daily, so_far->daily, sizeof attempt->daily);
    attempt->is_seed_secret = so_far->daily[0] != '\0';
    attempt->is_assisted = strcmp(so_far->reason, unranked_terms[UNRANKED_ASSISTED].word) == 0;

    for (int64_t i = 0; i < so_far->moves; i++) {
        uint8_t step = so_far->history[i].direction;
        board_move(attempt->board, step);
        attempt_note_moves(attempt, &(struct path){.steps = &step, .length = 1}, &hub->move_pool,
                           attempt->dealt_at + so_far->history[i].ms);
    }
    attempt->has_started = so_far->moves > 0 || so_far->elapsed_ms > 0;
    attempt->started_at = hub->now - so_far->elapsed_ms;
    return attempt;
}

void hub_restore(struct hub *hub, const struct parked_game *game, int64_t now)
{
    hub->now = now;
    struct short_text key = short_text(PARKED_PREFIX "%s", game->token.text);
    if (session_find(hub, key.text) || !result_is_sound(&game->so_far, false))
        return;

    struct session *session = memory_zeroed(sizeof *session);
    index_add(&hub->tokens, &session->by_token, key.text);
    session->is_restored = true;
    session->name = memory_copy_text(game->so_far.name);
    session->identity.player = game->so_far.player;
    session->attempt = parking_replay(hub, &game->so_far);
    session->seq = game->seq;
    session->start_seq = game->start_seq;
    absence_begin(hub, session);
}

struct session *parking_claim(struct hub *hub, const char *token)
{
    if (!hub->services.store.start)
        return NULL;
    struct session *session = session_find(
        hub, short_text(PARKED_PREFIX "%s", hub->services.store.digest(token).text).text);
    if (session) {
        index_remove(&hub->tokens, &session->by_token);
        index_add(&hub->tokens, &session->by_token, token);
    }
    return session;
}
