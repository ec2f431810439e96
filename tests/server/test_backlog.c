#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "server/store/backlog.h"

enum {
    TASKS = 1000
};

static struct store_task tasks[TASKS];

// Takes one batch, and returns how many tasks it has. They are marked as failed, to tell them by.
static int take(struct backlog *backlog)
{
    struct task_queue batch = STAILQ_HEAD_INITIALIZER(batch);
    backlog_take_batch(backlog, &batch, &batch);
    int count = 0;
    struct store_task *task = NULL;
    STAILQ_FOREACH (task, &batch, in_runner) {
        assert_true(task == tasks || task[-1].address != task->address || task[-1].has_failed);
        task->has_failed = true;
        count++;
    }
    return count;
}

static void add(struct backlog *backlog, int index, enum store_task_kind kind, uint64_t address)
{
    tasks[index] = (struct store_task){.kind = kind, .address = address};
    backlog_add(backlog, &tasks[index]);
}

static void a_newcomer_is_in_the_next_batch_whatever_waits(void **state)
{
    (void)state;
    const enum store_task_kind kinds[] = {STORE_SAVE, STORE_SAVE_ROOM, STORE_FIND, STORE_EXPORT};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        struct backlog backlog = {0};
        for (int i = 0; i < TASKS - 1; i++)
            add(&backlog, i, kinds[kind], 1);
        int taken = take(&backlog);
        assert_in_range(taken, 1, kind < 2 ? 100 : 1);
        add(&backlog, TASKS - 1, STORE_TOP, 2);
        taken += take(&backlog);
        assert_true(tasks[TASKS - 1].has_failed);

        while (!backlog_is_empty(&backlog))
            taken += take(&backlog);
        assert_int_equal(taken, TASKS);
    }
}

static void a_classroom_asks_for_its_leaderboard_in_one_batch(void **state)
{
    (void)state;
    struct backlog backlog = {0};
    for (int i = 0; i < 100; i++)
        add(&backlog, i, STORE_TOP, 1);
    assert_int_equal(take(&backlog), 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_newcomer_is_in_the_next_batch_whatever_waits),
        cmocka_unit_test(a_classroom_asks_for_its_leaderboard_in_one_batch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
