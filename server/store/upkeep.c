#include "server/store/upkeep.h"

#include <stdio.h>

#include "server/os/log.h"
#include "server/store/players.h"
#include "server/store/prune.h"
#include "server/store/rulings.h"
#include "server/store/schema.h"
#include "server/store/sweeps.h"
#include "server/store/writes.h"

enum {
    TURN_NS = 5 * 1000 * 1000,
    POLL_NS = 20 * 1000 * 1000,
    RETRY_NS = 250 * 1000 * 1000,
    // Emptying the log costs a sync of the file, so a run of erasures shares one.
    EMPTY_LOG_INTERVAL_NS = 100 * 1000 * 1000,
    UNLIMITED_MB = 2000000,
};

// `error` is empty if all went well.
static void finish(struct chore *chore, const char *error)
{
    snprintf(chore->error, sizeof chore->error, "%s", error);
    chore->stage = CHORE_DONE;
}

// A database that is at its size limit must still take a ban, and let its space be freed.
static void set_limit(struct upkeep *upkeep, bool is_limited)
{
    schema_limit_size(upkeep->care.database, is_limited ? upkeep->care.max_mb : UNLIMITED_MB);
    database_end(upkeep->care.database);
}

static bool is_at(const struct chore *chore, enum chore_kind kind, enum chore_stage stage)
{
    return chore->kind == kind && chore->stage == stage;
}

static bool has_new_ruling(const struct upkeep *upkeep)
{
    const struct chore *chore = NULL;
    STAILQ_FOREACH (chore, &upkeep->chores, in_store)
        if (is_at(chore, CHORE_RULE, CHORE_NEW))
            return true;
    return false;
}

static bool write_rulings(struct upkeep *upkeep)
{
    struct database *database = upkeep->care.database;
    set_limit(upkeep, false);
    database_begin_write(database);
    struct chore *chore = NULL;
    STAILQ_FOREACH (chore, &upkeep->chores, in_store)
        if (is_at(chore, CHORE_RULE, CHORE_NEW))
            rulings_save(database, &chore->ruling);
    uint64_t ends_at = uv_hrtime() + TURN_NS;
    while (sweeps_step(database) && uv_hrtime() < ends_at)
        continue;
    bool has_sweeps = sweeps_are_pending(database);
    rulings_trim(database);
    bool is_written = database_end(database);
    set_limit(upkeep, true);
    if (is_written)
        upkeep->has_sweeps = has_sweeps;
    return is_written;
}

// A ruling that cannot be written waits and is tried again, as a result does.
static void advance_rulings(struct upkeep *upkeep)
{
    struct database *database = upkeep->care.database;
    bool is_written = write_rulings(upkeep);
    if (!is_written && !upkeep->is_failing)
        log_line(LOG_ERROR, "a rename, ban or erasure cannot be saved, and will be tried again: %s",
                 database->error);
    upkeep->is_failing = !is_written;
    upkeep->writes_at = uv_hrtime() + (is_written ? 0 : RETRY_NS);
    if (!is_written)
        return;
    upkeep->is_log_stale = true;
    struct chore *chore = NULL;
    STAILQ_FOREACH (chore, &upkeep->chores, in_store)
        if (chore->kind == CHORE_RULE && chore->stage < CHORE_WRITTEN)
            chore->stage = sweeps_is_done(database, &chore->ruling) ? CHORE_WRITTEN : CHORE_WRITING;
    database_end(database);
}

// A ruling does not wait for a reader to let go of the log, which could take long.
static void empty_log(struct upkeep *upkeep)
{
    upkeep->is_log_stale = !file_care_empty_log(&upkeep->care);
    upkeep->empties_log_at = uv_hrtime() + EMPTY_LOG_INTERVAL_NS;
    struct chore *chore = NULL;
    STAILQ_FOREACH (chore, &upkeep->chores, in_store)
        if (is_at(chore, CHORE_RULE, CHORE_WRITTEN))
            chore->stage = CHORE_DONE;
}

static void delete_some(struct upkeep *upkeep, struct chore *chore)
{
    struct database *database = upkeep->care.database;
    if (chore->stage == CHORE_NEW)
        chore->prune.bytes_before = schema_file_bytes(database);
    set_limit(upkeep, false);
    database_begin_write(database);
    uint64_t ends_at = uv_hrtime() + TURN_NS;
    bool has_more = true;
    while (has_more && uv_hrtime() < ends_at)
        has_more = prune_step(database, &chore->prune);
    chore->stage = has_more ? CHORE_WRITING : CHORE_WRITTEN;
    if (!database_end(database))
        finish(chore, database->error);
    set_limit(upkeep, true);
}

static void advance_prune(struct upkeep *upkeep, struct chore *chore)
{
    struct file_care *care = &upkeep->care;
    if (chore->stage < CHORE_WRITTEN && !care->database->why_readonly) {
        delete_some(upkeep, chore);
    } else if (file_care_is_busy(care)) {
        return;
    } else if (!upkeep->compacting) {
        upkeep->compacting = chore;
        file_care_compact(care);
    } else if (upkeep->compacting == chore) {
        upkeep->compacting = NULL;
        chore->prune.bytes_after = schema_file_bytes(care->database);
        database_end(care->database);
        finish(chore, care->compacting_error);
    }
}

static void find_player(struct database *database, struct chore *chore)
{
    if (chore->result.text[0])
        players_find_by_result(database, &chore->result, &chore->player);
    else
        players_find(database, &chore->player);
    finish(chore, database_end(database) ? "" : database->error);
}

static void advance(struct upkeep *upkeep, struct chore *chore)
{
    struct database *database = upkeep->care.database;
    if (chore->kind == CHORE_FIND_PLAYER)
        find_player(database, chore);
    else if (upkeep->care.is_damaged)
        finish(chore, database->why_readonly);
    else if (chore->kind == CHORE_REMOVE_RESULT)
        finish(chore, writes_remove(database, chore->result.text) ? "" : database->error);
    else if (chore->kind == CHORE_PRUNE)
        advance_prune(upkeep, chore);
}

static void gather_finished(struct upkeep *upkeep)
{
    struct chore_queue all = STAILQ_HEAD_INITIALIZER(all);
    STAILQ_CONCAT(&all, &upkeep->chores);
    for (struct chore *chore = NULL; (chore = STAILQ_FIRST(&all));) {
        STAILQ_REMOVE_HEAD(&all, in_store);
        struct chore_queue *queue =
            chore->stage == CHORE_DONE ? &upkeep->finished : &upkeep->chores;
        STAILQ_INSERT_TAIL(queue, chore, in_store);
    }
}

void upkeep_start(struct upkeep *upkeep)
{
    file_care_start(&upkeep->care);
    upkeep->is_log_stale = true; // A crash may have come just after an erasure.
    upkeep_look_for_rulings(upkeep);
}

uint64_t upkeep_wait_ns(const struct upkeep *upkeep)
{
    bool may_write = !upkeep->care.database->why_readonly;
    bool has_work = upkeep->has_sweeps && !upkeep->is_failing;
    const struct chore *chore = NULL;
    STAILQ_FOREACH (chore, &upkeep->chores, in_store)
        has_work |= chore->kind == CHORE_PRUNE && chore->stage < CHORE_WRITTEN;
    if (has_work && may_write)
        return 0;
    bool is_waiting = !STAILQ_EMPTY(&upkeep->chores) || upkeep->has_sweeps ||
                      upkeep->is_log_stale || file_care_is_busy(&upkeep->care);
    return is_waiting && !upkeep->care.is_damaged ? POLL_NS : UPKEEP_IDLE;
}

void upkeep_take_turn(struct upkeep *upkeep)
{
    file_care_poll(&upkeep->care);
    if ((upkeep->has_sweeps || has_new_ruling(upkeep)) && uv_hrtime() >= upkeep->writes_at &&
        !upkeep->care.database->why_readonly)
        advance_rulings(upkeep);
    if (upkeep->is_log_stale && uv_hrtime() >= upkeep->empties_log_at)
        empty_log(upkeep);
    struct chore *chore = NULL;
    STAILQ_FOREACH (chore, &upkeep->chores, in_store)
        advance(upkeep, chore);
    gather_finished(upkeep);
}

void upkeep_look_for_rulings(struct upkeep *upkeep)
{
    struct database *database = upkeep->care.database;
    for (struct ruling ruling; rulings_next_copied(database, &upkeep->last_heard, &ruling);) {
        struct chore *chore = memory_zeroed(sizeof *chore);
        *chore = (struct chore){.kind = CHORE_HEAR, .ruling = ruling};
        STAILQ_INSERT_TAIL(&upkeep->finished, chore, in_store);
    }
    upkeep->has_sweeps |= sweeps_are_pending(database);
    database_end(database);
}

void upkeep_stop(struct upkeep *upkeep)
{
    file_care_stop(&upkeep->care);
    if (has_new_ruling(upkeep))
        advance_rulings(upkeep);
    struct chore *chore = NULL;
    STAILQ_FOREACH (chore, &upkeep->chores, in_store)
        finish(chore, is_at(chore, CHORE_RULE, CHORE_WRITTEN) ? "" : "the server stopped first");
    gather_finished(upkeep);
}
