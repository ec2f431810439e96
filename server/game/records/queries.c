#include "server/game/records/queries.h"

#include <stdlib.h>

// One address can fill half of this.
enum {
    MAX_QUERIES = 2048
};

struct query {
    struct store_task task;
    struct session *session; // It is NULL once the query has been cancelled.
    struct portion portion;
};

// Everyone asks for these two at once after a restart, and nobody could play without them.
static bool is_part_of_arriving(const struct store_task *task)
{
    return task->kind == STORE_FIND_PLAYER || task->kind == STORE_FIND_ROOM;
}

// A deal is never refused for its rate, so neither is the question that comes before it.
static bool check_may_start(const struct queries *queries, const struct store_task *task,
                            struct problem *problem)
{
    return runtime_check_store(queries->sessions->runtime, problem) &&
           (shares_has_room(&queries->shares, task->address, MAX_QUERIES) ||
            is_part_of_arriving(task) || task->kind == STORE_FIND_TRY ||
            REFUSE(problem, ERROR_BUSY, "The records are busy. Ask again in a moment."));
}

bool queries_start(struct queries *queries, struct session *session, struct store_task *task,
                   struct problem *problem)
{
    task->address = session->address;
    if (!check_may_start(queries, task, problem)) {
        store_task_free(task);
        return false;
    }
    struct query *query = session->query = memory_zeroed(sizeof *query);
    *query = (struct query){.task = *task, .session = session};
    if (!is_part_of_arriving(task))
        query->task.asker = session_player(queries->sessions, session)->id;
    query->task.asked_unix_ms = runtime_unix_ms(queries->sessions->runtime);
    shares_take(&queries->shares, &query->portion, session->address, 1);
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

void queries_release(struct store_task *task)
{
    struct query *query = CONTAINER_OF(task, struct query, task);
    portion_release(&query->portion);
    store_task_free(task);
    free(query);
}
