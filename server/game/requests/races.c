// The requests about past races: `races` and `rivals`.
#include "server/game/requests/checks.h"
#include "server/game/requests/handlers.h"

bool handle_races(const struct call *call)
{
    const struct room *room = room_of(call->session);
    struct store_task task = {.kind = STORE_RACES};
    if (room)
        task.as.races.room_id = room->memory.id;
    return check_id(call, call->request->as.page.after, "a race. Give the next of the reply before",
                    &task.as.races.after) &&
           call_ask_store(call, &task);
}

bool answer_races(const struct call *call, struct store_task *task)
{
    const struct races_task *page = &task->as.races;
    struct results_response *races = arena_take(&task->arena, page->count * sizeof *races);
    for (size_t i = 0; i < page->count; i++) {
        const struct race_outcome *outcome = page->outcomes[i];
        struct standing *standings =
            arena_take(&task->arena, (size_t)outcome->count * sizeof *standings);
        races[i] = race_outcome_describe(outcome, &task->asker, standings);
    }
    struct races_response reply = {.races = {races, page->count},
                                   .next = page->has_more ? page->outcomes[page->count - 1]->id.text
                                                          : NULL};
    return call_reply(call, (struct response){.type = RESPONSE_RACES, .as.races = reply});
}

bool handle_rivals(const struct call *call)
{
    return call_ask_store(call, &(struct store_task){.kind = STORE_RIVALS});
}

bool answer_rivals(const struct call *call, struct store_task *task)
{
    return call_reply(call,
                      (struct response){.type = RESPONSE_RIVALS, .as.rivals = {task->as.rivals}});
}
