#include "server/game/records/store_task.h"

void store_task_free(struct store_task *task)
{
    switch (task->kind) {
    case STORE_SAVE:
        result_free(&task->as.save.result);
        break;
    case STORE_FIND:
        result_free(&task->as.find.found);
        break;
    case STORE_EXPORT:
        for (size_t i = 0; i < task->as.export.count; i++)
            result_free(&task->as.export.results[i]);
        break;
    case STORE_TOP:
    case STORE_STATS:
    case STORE_LAST_NAME:
        break;
    }
    arena_free(&task->arena);
}
