#include "server/store/backlog.h"

// Costs are rough, and are counted in ordinary results saved. A batch takes a few milliseconds.
enum {
    BATCH_COST = 100,
    MOVES_A_COST = 2000,
    MEMBERS_A_COST = 4,
    LOOKUP_COST = 1,
    // The answer may be long, and the loop must encode it. So a batch has one of these at most.
    LONG_QUERY_COST = BATCH_COST,
};

static int64_t cost_of(const struct store_task *task)
{
    if (task->is_long)
        return LONG_QUERY_COST;
    switch (task->kind) {
    case STORE_SAVE:
        return 1 +
               task->as.save.result.moves * (task->as.save.result.history != NULL) / MOVES_A_COST;
    case STORE_SAVE_RACE:
        return 1 + task->as.race->count;
    case STORE_SAVE_ROOM:
        return 1 + (task->as.room.snapshot.memory.member_count +
                    task->as.room.snapshot.memory.match.entry_count) /
                       MEMBERS_A_COST;
    case STORE_FIND_TRY: // A challenge's ghost may be long.
        return task->as.try.code.text[0] ? LONG_QUERY_COST : LOOKUP_COST;
    case STORE_SAVE_PLAYER:
    case STORE_SAVE_SIGHT:
    case STORE_SAVE_CHALLENGE:
    case STORE_MARK_TOLD:
    case STORE_FIND_ANSWERS:
    case STORE_FIND_PLAYER:
    case STORE_FIND_ROOM:
    case STORE_TOP:
    case STORE_STATS:
        return LOOKUP_COST;
    default:
        return LONG_QUERY_COST;
    }
}

void backlog_add(struct backlog *backlog, struct store_task *task)
{
    shares_take(&backlog->shares, &task->in_backlog, task->address, 1);
    portion_set_waiting(&task->in_backlog, true);
}

bool backlog_is_empty(const struct backlog *backlog)
{
    return backlog->shares.count == 0;
}

void backlog_take_batch(struct backlog *backlog, struct task_queue *writes,
                        struct task_queue *queries)
{
    for (int64_t cost = 0; cost < BATCH_COST && !backlog_is_empty(backlog);) {
        struct portion *next = shares_next_turn(&backlog->shares);
        struct store_task *task = CONTAINER_OF(next, struct store_task, in_backlog);
        cost += cost_of(task);
        portion_charge(next, cost_of(task));
        portion_release(next);
        struct task_queue *queue = store_task_is_write(task) ? writes : queries;
        STAILQ_INSERT_TAIL(queue, task, in_runner);
    }
}
