#include "server/game/records/queries.h"

#include <stdlib.h>

// This many addresses may be asking at once.
enum {
    MAX_ASKING = 1024
};

struct query {
    struct store_task task;
    struct session *session; // It is NULL once the query has been cancelled.
    struct portion portion;
    bool is_started;
};

// Everyone asks for these two at once after a restart, and nobody could play without them. They
// are quick, so they are never refused and never wait.
static bool is_part_of_arriving(const struct store_task *task)
{
    return task->kind == STORE_FIND_PLAYER || task->kind == STORE_FIND_ROOM;
}

static bool check_may_start(const struct queries *queries, const struct session *session,
                            const struct store_task *task, struct problem *problem)
{
    return runtime_check_store(queries->sessions->runtime, problem) &&
           (queries->shares.count < MAX_ASKING || is_part_of_arriving(task) ||
            shares_find(&queries->shares, session->address) ||
            REFUSE(problem, ERROR_BUSY, "The records are busy. Ask again in a moment."));
}

static void start(struct queries *queries, struct query *query)
{
    if (query->is_started)
        return;
    query->is_started = true;
    queries->store.start(queries->store.context, &query->task);
}

// An address has one query with the store at a time. So its queries can crowd out nobody else's,
// either there or on the loop, where their answers are encoded.
static void start_oldest(struct queries *queries, uint64_t address)
{
    const struct share *share = shares_find(&queries->shares, address);
    if (share)
        start(queries, CONTAINER_OF(TAILQ_FIRST(&share->portions), struct query, portion));
}

bool queries_start(struct queries *queries, struct session *session, struct store_task *task,
                   struct problem *problem)
{
    if (!check_may_start(queries, session, task, problem)) {
        store_task_free(task);
        return false;
    }
    struct query *query = session->query = memory_zeroed(sizeof *query);
    *query = (struct query){.task = *task, .session = session};
    query->task.asked_unix_ms = runtime_unix_ms(queries->sessions->runtime);
    if (is_part_of_arriving(task)) {
        start(queries, query);
        return true;
    }
    query->task.asker = session_player(queries->sessions, session)->id;
    shares_take(&queries->shares, &query->portion, session->address, 1);
    start_oldest(queries, session->address);
    return true;
}

static void destroy(struct query *query)
{
    portion_release(&query->portion);
    store_task_free(&query->task);
    free(query);
}

void queries_cancel(struct session *session)
{
    struct query *query = session->query;
    session->query = NULL;
    if (query && query->is_started)
        query->session = NULL;
    else if (query)
        destroy(query);
}

struct session *queries_finish(struct store_task *task)
{
    struct session *session = CONTAINER_OF(task, struct query, task)->session;
    if (session)
        session->query = NULL;
    return session;
}

void queries_release(struct queries *queries, struct store_task *task)
{
    struct query *query = CONTAINER_OF(task, struct query, task);
    uint64_t address = query->portion.share ? query->portion.share->address : 0;
    destroy(query);
    start_oldest(queries, address);
}
