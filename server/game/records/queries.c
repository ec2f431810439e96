#include "server/game/records/queries.h"

#include <stdlib.h>

enum {
    MAX_QUERIES = 1024
};

struct query {
    struct store_task task;
    struct session *session; // It is NULL once the query has been cancelled.
};

bool queries_start(struct queries *queries, struct session *session, const struct store_task *task,
                   struct problem *problem)
{
    if (!runtime_check_store(queries->sessions->runtime, problem))
        return false;
    if (queries->count >= MAX_QUERIES)
        return REFUSE(problem, ERROR_BUSY, "The records are busy. Ask again in a moment.");

    struct query *query = session->query = memory_zeroed(sizeof *query);
    *query = (struct query){.task = *task, .session = session};
    query->task.asker = session_player(queries->sessions, session)->id;
    queries->count++;
    queries->store.start(queries->store.context, &query->task);
    return true;
}

void queries_cancel(struct session *session)
{
    if (session->query)
        session->query->session = NULL;
    session->query = NULL;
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
    store_task_free(task);
    free(CONTAINER_OF(task, struct query, task));
    queries->count--;
}
