// The tasks that wait for the store's thread. They are taken in short batches that go round by
// address, so that nobody's save or query waits behind all of someone else's.
#pragma once

#include "server/store/writes.h"

// A zeroed backlog is empty.
struct backlog {
    struct shares shares;
};

void backlog_add(struct backlog *backlog, struct store_task *task);
bool backlog_is_empty(const struct backlog *backlog);

// Adds the next batch to the two queues. One address's tasks come in the order that they were
// added.
void backlog_take_batch(struct backlog *backlog, struct task_queue *writes,
                        struct task_queue *queries);
