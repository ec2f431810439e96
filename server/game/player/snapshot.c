#include "server/game/player/snapshot.h"

#include <stdio.h>

#include "server/game/player/token.h"

struct snapshot snapshot_without_attempt(struct sessions *sessions, struct session *session)
{
    const struct player *player = session_player(sessions, session);
    struct snapshot snapshot = {.player = player->id,
                                .named_unix_ms = player->named_unix_ms,
                                .address = session->link ? session->link->address : 0,
                                .is_lobby_muted = session->is_lobby_muted,
                                .is_program = session->is_program,
                                .seq = session->seq,
                                .start_seq = session->start_seq,
                                .taken_unix_ms = runtime_unix_ms(sessions->runtime)};
    snprintf(snapshot.token, sizeof snapshot.token, "%s", session_token(session));
    snprintf(snapshot.unclaimed_key, sizeof snapshot.unclaimed_key, "%s", player->unclaimed_key);
    snprintf(snapshot.name, sizeof snapshot.name, "%s", player->name ? player->name : "");
    snprintf(snapshot.handle, sizeof snapshot.handle, "%s", session->handle.text);
    return snapshot;
}

struct snapshot snapshot_for_travel(struct sessions *sessions, struct session *session)
{
    struct snapshot snapshot = snapshot_without_attempt(sessions, session);
    if (session->attempt)
        snapshot.attempt = attempt_snapshot_take(session->attempt, sessions->runtime->now);
    return snapshot;
}

struct snapshot snapshot_for_restart(struct sessions *sessions, struct session *session)
{
    struct snapshot snapshot = snapshot_for_travel(sessions, session);
    snapshot.is_for_restart = true;
    snprintf(snapshot.token, sizeof snapshot.token, "%s", token_digest(sessions, session).text);
    if (snapshot.unclaimed_key[0])
        snapshot.player = (struct digest){0};
    memset(snapshot.unclaimed_key, 0, sizeof snapshot.unclaimed_key);
    return snapshot;
}

void snapshot_free(struct snapshot *snapshot)
{
    attempt_snapshot_free(&snapshot->attempt);
}

// A challenge gives one try, which a restart must not take away.
static bool may_rank_after_restart(const struct attempt_snapshot *attempt)
{
    enum unranked bar = attempt->facts.barred_by;
    bool is_untouched = attempt->moves == 0 && attempt->elapsed_ms == 0;
    return ranking_is_contest_bar(bar) && attempt->facts.is_contest &&
           (is_untouched || bar == UNRANKED_CHALLENGE);
}

// A player could study their board during a restart, so one that may still rank is charged for that
// time.
static struct attempt *restore_after_restart(struct sessions *sessions,
                                             const struct snapshot *snapshot)
{
    bool may_rank = may_rank_after_restart(&snapshot->attempt);
    int64_t stopped_ms = runtime_unix_ms(sessions->runtime) - snapshot->taken_unix_ms;
    struct attempt_snapshot parked = snapshot->attempt;
    if (may_rank && stopped_ms > 0) {
        parked.total_ms += stopped_ms;
        parked.elapsed_ms += parked.moves > 0 ? stopped_ms : 0;
    }
    if (may_rank)
        parked.facts.move_requests = parked.moves;
    else
        parked.facts.barred_by = UNRANKED_RESTORED;
    parked.claimed_ms =
        parked.moves > 0 && parked.history ? parked.history[parked.moves - 1].ms : 0;

    struct attempt *attempt =
        attempt_snapshot_restore(&parked, &sessions->history_pool, sessions->runtime->now);
    // Only boards in progress are saved, so a finished one must have been damaged.
    if (attempt && attempt_is_over(attempt)) {
        attempt_destroy(attempt);
        return NULL;
    }
    return attempt;
}

static struct attempt *restore_attempt(struct sessions *sessions, const struct snapshot *snapshot)
{
    if (snapshot->is_for_restart)
        return restore_after_restart(sessions, snapshot);
    return attempt_snapshot_restore(&snapshot->attempt, &sessions->history_pool,
                                    sessions->runtime->now - snapshot->travel_ms);
}

struct short_text snapshot_filed_token(const struct snapshot *snapshot)
{
    return snapshot->is_for_restart ? token_placeholder(snapshot->token)
                                    : short_text("%s", snapshot->token);
}

struct session *snapshot_restore(struct sessions *sessions, const struct snapshot *snapshot)
{
    struct session *session = session_create(sessions, snapshot_filed_token(snapshot).text);
    session->is_restored = snapshot->is_for_restart;
    if (snapshot->player.text[0]) {
        session_set_player(sessions, session, player_with_id(&sessions->players, snapshot->player));
        player_take_name(session->player, snapshot->name, snapshot->named_unix_ms);
        if (strlen(snapshot->unclaimed_key) == KEY_LENGTH)
            memcpy(session->player->unclaimed_key, snapshot->unclaimed_key, KEY_LENGTH + 1);
    }
    session->handle.text = memory_copy_text(snapshot->handle);
    session->is_lobby_muted = snapshot->is_lobby_muted;
    session->is_program = snapshot->is_program;
    session_set_attempt(sessions, session, restore_attempt(sessions, snapshot));
    session->seq = snapshot->seq;
    session->start_seq = snapshot->start_seq;
    return session;
}
