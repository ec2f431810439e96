#include "server/game/records/updates.h"

#include <stdio.h>
#include <stdlib.h>

#include "protocol/messages/label.h"

enum {
    // Only writes that fail for a long time can come near this. Past it, new ones are dropped.
    MAX_UNSAVED_BYTES = 64 * 1024 * 1024,
    // A player, a race or a racer takes about this much of the disk, with its indexes.
    ROW_BYTES = 300,
    CHALLENGE_BYTES = 2 * ROW_BYTES, // Its table has a row for the challenger.
};

// A name, a room or a race that is being written.
struct subject {
    struct index_entry by_subject;
    LIST_ENTRY(subject) in_all;
    int started_count;
    struct update *last_started;
    struct update *waiting; // It is NULL unless the subject has changed since.
};

struct update {
    struct store_task task;
    struct subject *subject;
    struct portion portion;
};

// The caller frees the key.
static char *key_of(enum store_task_kind kind, const char *name)
{
    char *folded = label_key(name);
    struct buffer key = {0};
    buffer_printf(&key, "%d %s", kind, folded);
    free(folded);
    return key.bytes;
}

static struct subject *find(const struct updates *updates, const char *key)
{
    struct index_entry *entry = index_find(&updates->by_subject, key);
    return entry ? CONTAINER_OF(entry, struct subject, by_subject) : NULL;
}

static void discard(struct update *update)
{
    portion_release(&update->portion);
    store_task_free(&update->task);
    free(update);
}

static void start_waiting(struct updates *updates, struct subject *subject)
{
    if (!subject->waiting)
        return;
    subject->last_started = subject->waiting;
    subject->waiting = NULL;
    subject->started_count++;
    updates->store.start(updates->store.context, &subject->last_started->task);
}

// Takes ownership of what the task holds, which is about so many bytes.
static void add(struct updates *updates, const char *name, struct store_task *task, size_t bytes,
                uint64_t address)
{
    if (!runtime_has_store(updates->runtime) ||
        (!shares_has_room(&updates->shares, address, MAX_UNSAVED_BYTES) && !updates->is_stopping)) {
        store_task_free(task);
        return;
    }
    char *key = key_of(task->kind, name);
    struct subject *subject = find(updates, key);
    if (!subject) {
        subject = memory_zeroed(sizeof *subject);
        index_add(&updates->by_subject, &subject->by_subject, key);
        LIST_INSERT_HEAD(&updates->all, subject, in_all);
    }
    free(key);

    if (subject->waiting)
        discard(subject->waiting);
    struct update *update = subject->waiting = memory_zeroed(sizeof *update);
    *update = (struct update){*task, subject};
    update->task.address = address;
    shares_take(&updates->shares, &update->portion, address, (int64_t)(sizeof *update + bytes));
    if (subject->started_count == 0 || updates->is_stopping)
        start_waiting(updates, subject);
}

bool updates_save_player(struct updates *updates, const struct player *player, uint64_t address)
{
    if (!budget_spend(updates->budget, address, ROW_BYTES))
        return false;
    struct store_task task = {.kind = STORE_SAVE_PLAYER,
                              .as.player = {.id = player->id,
                                            .named_unix_ms = player->named_unix_ms,
                                            .met_unix_ms = runtime_unix_ms(updates->runtime)}};
    snprintf(task.as.player.name, sizeof task.as.player.name, "%s",
             player->name ? player->name : "");
    add(updates, player->id.text, &task, 0, address);
    return true;
}

bool updates_save_race(struct updates *updates, const struct race_outcome *outcome,
                       uint64_t address)
{
    if (!budget_spend(updates->budget, address, (int64_t)ROW_BYTES * (1 + outcome->count)))
        return false;
    struct store_task task = {.kind = STORE_SAVE_RACE, .as.race = race_outcome_clone(outcome)};
    add(updates, outcome->id.text, &task, race_outcome_bytes(outcome->count), address);
    return true;
}

bool updates_save_challenge(struct updates *updates, const struct challenge *challenge,
                            uint64_t address)
{
    if (!budget_spend(updates->budget, address, CHALLENGE_BYTES))
        return false;
    struct store_task task = {.kind = STORE_SAVE_CHALLENGE, .as.challenge = *challenge};
    add(updates, challenge->code.text, &task, 0, address);
    return true;
}

void updates_save_sight(struct updates *updates, struct sight_task sight, uint64_t address)
{
    const struct deal *deal = &sight.deal;
    struct short_text name =
        short_text("%s %d %d %d %d %d %s", sight.player.text, sight.is_spent, deal->rows,
                   deal->cols, deal->shuffle, deal->series, deal->seed);
    if (budget_spend(updates->budget, address, ROW_BYTES))
        add(updates, name.text, &(struct store_task){.kind = STORE_SAVE_SIGHT, .as.sight = sight},
            0, address);
}

void updates_save_room(struct updates *updates, struct room_snapshot snapshot, uint64_t address)
{
    struct store_task task = {.kind = STORE_SAVE_ROOM, .as.room.snapshot = snapshot};
    add(updates, snapshot.name, &task,
        (size_t)snapshot.memory.member_count * sizeof(struct member) +
            (size_t)snapshot.memory.match.entry_count * sizeof(struct match_entry),
        address);
}

void updates_ask(struct updates *updates, struct store_task *task, const struct digest *asker,
                 uint64_t address)
{
    task->asker = *asker;
    task->asked_unix_ms = runtime_unix_ms(updates->runtime);
    task->is_unawaited = true;
    if (!updates->is_stopping)
        add(updates, asker->text, task, 0, address);
}

void updates_mark_told(struct updates *updates, const struct digest *player, int64_t last_number,
                       uint64_t address)
{
    struct store_task task = {
        .kind = STORE_MARK_TOLD, .asker = *player, .as.answers.last_number = last_number};
    if (!updates->is_stopping)
        add(updates, player->text, &task, 0, address);
}

const struct room_snapshot *updates_unsaved_room(const struct updates *updates, const char *name)
{
    char *key = key_of(STORE_SAVE_ROOM, name);
    const struct subject *subject = find(updates, key);
    free(key);
    if (!subject)
        return NULL;
    return &(subject->waiting ? subject->waiting : subject->last_started)->task.as.room.snapshot;
}

void updates_finish(struct updates *updates, struct store_task *task)
{
    struct update *update = CONTAINER_OF(task, struct update, task);
    struct subject *subject = update->subject;
    discard(update);
    subject->started_count--;
    start_waiting(updates, subject);
    if (subject->started_count > 0)
        return;
    index_remove(&updates->by_subject, &subject->by_subject);
    LIST_REMOVE(subject, in_all);
    free(subject);
}

void updates_stop(struct updates *updates)
{
    updates->is_stopping = true;
    struct subject *subject = NULL;
    LIST_FOREACH (subject, &updates->all, in_all)
        start_waiting(updates, subject);
}
