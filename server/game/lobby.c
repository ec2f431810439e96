#include "server/game/lobby.h"

#include "common/rng.h"
#include "server/game/session.h"
#include "server/game/world.h"

// Room for a whole classroom to finish at once, yet too little to flood a slow link.
static const struct rate_limit same_board_limit = {.burst = 256, .interval_ms = 50};
static const struct rate_limit text_limit = {.burst = 1, .interval_ms = 10000};

static struct board_bucket *bucket_of(struct lobby *lobby, const struct board *board)
{
    uint64_t hash = rng_hash(board->tiles, (size_t)board_cells(board) * sizeof *board->tiles);
    return &lobby->by_board[(hash >> 32) % LOBBY_BOARD_BUCKETS];
}

static void leave_board(struct session *session)
{
    if (session->lobby_seat.is_on_board)
        LIST_REMOVE(session, lobby_seat.on_board);
    session->lobby_seat.is_on_board = false;
}

void lobby_note_board(struct hub *hub, struct session *session)
{
    leave_board(session);
    if (!session->lobby_seat.is_present || !session->attempt)
        return;
    struct board_bucket *bucket = bucket_of(&hub->lobby, session->attempt->start);
    LIST_INSERT_HEAD(&bucket->players, session, lobby_seat.on_board);
    session->lobby_seat.is_on_board = true;
}

void lobby_enter(struct hub *hub, struct session *session)
{
    LIST_INSERT_HEAD(&hub->lobby.everyone, session, lobby_seat.in_lobby);
    session->lobby_seat.is_present = true;
    session->lobby_seat.solves_heard = hub->lobby.solves;
    lobby_note_board(hub, session);
}

void lobby_leave(struct session *session)
{
    leave_board(session);
    if (session->lobby_seat.is_present)
        LIST_REMOVE(session, lobby_seat.in_lobby);
    session->lobby_seat = (struct lobby_seat){.is_muted = session->lobby_seat.is_muted};
}

void lobby_mute(struct hub *hub, struct session *session, bool is_muted)
{
    if (session->lobby_seat.is_muted)
        session->lobby_seat.solves_heard = hub->lobby.solves;
    session->lobby_seat.is_muted = is_muted;
}

static bool take_slot(struct lobby *lobby, int64_t now)
{
    if (lobby->slot_free_at[lobby->next_slot] > now)
        return false;
    lobby->slot_free_at[lobby->next_slot] = now + 1000;
    lobby->next_slot = (lobby->next_slot + 1) % LOBBY_SOLVES_A_SECOND;
    return true;
}

// Neighbours who have skipped as many share one message.
static void tell(struct hub *hub, struct session *session, struct response *event)
{
    int64_t skipped = hub->lobby.solves - session->lobby_seat.solves_heard - 1;
    if (skipped != event->as.solved.skipped)
        audience_send(hub, event, DELIVERY_EVENT);
    event->as.solved.skipped = skipped;
    session->lobby_seat.solves_heard = hub->lobby.solves;
    audience_add(hub, session);
}

static bool has_yet_to_hear(const struct hub *hub, const struct session *session,
                            const struct session *solver)
{
    return session != solver && !session->lobby_seat.is_muted &&
           session->lobby_seat.solves_heard < hub->lobby.solves;
}

// `solver` and `start` may be NULL. True if it was within the cap on what bystanders hear.
static bool spread(struct hub *hub, const struct session *solver, const struct board *start,
                   struct response solved)
{
    struct lobby *lobby = &hub->lobby;
    struct session *session = NULL;
    struct board_bucket *bucket = start ? bucket_of(lobby, start) : NULL;
    if (bucket && rate_take(&bucket->rate, same_board_limit, hub->now)) {
        LIST_FOREACH (session, &bucket->players, lobby_seat.on_board)
            if (has_yet_to_hear(hub, session, solver) &&
                board_equal(session->attempt->start, start))
                tell(hub, session, &solved);
    }

    bool has_slot = take_slot(lobby, hub->now);
    if (has_slot) {
        LIST_FOREACH (session, &lobby->everyone, lobby_seat.in_lobby)
            if (has_yet_to_hear(hub, session, solver) &&
                (!session->link->text_mode ||
                 rate_take(&session->lobby_seat.text_rate, text_limit, hub->now)))
                tell(hub, session, &solved);
    }
    audience_send(hub, &solved, DELIVERY_EVENT);
    return has_slot;
}

void lobby_announce(struct hub *hub, struct session *solver, struct response solved)
{
    hub->lobby.solves++;
    solver->lobby_seat.solves_heard++;
    audience_add(hub, solver);
    bool has_slot = spread(hub, solver, solver->attempt->start, solved);
    if (hub->neighbours.solved)
        hub->neighbours.solved(hub->neighbours.context, &solved, has_slot);
}

void lobby_pass_on(struct hub *hub, struct response solved, const struct board *start)
{
    hub->lobby.solves += 1 + solved.as.solved.skipped;
    spread(hub, NULL, start, solved);
}
