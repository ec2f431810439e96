#include "server/game/records/inbox.h"

#include "server/game/base/send.h"

void inbox_check(struct saves *saves, const struct player *player)
{
    struct session_walk walk = session_walk_begin(player);
    for (const struct session *session = NULL; (session = session_walk_next(&walk));) {
        if (session->link) {
            updates_ask(saves->updates, &(struct store_task){.kind = STORE_FIND_ANSWERS},
                        &player->id, session->address);
            return;
        }
    }
}

void inbox_tell(struct saves *saves, const struct store_task *task)
{
    const struct answers_task *found = &task->as.answers;
    if (task->has_failed || found->news.answers.count == 0)
        return;
    bool is_told = false;
    struct session_walk walk =
        session_walk_begin(player_find(&saves->sessions->players, &task->asker));
    for (const struct session *session = NULL; (session = session_walk_next(&walk));) {
        send_event(saves->runtime, session->link,
                   (struct response){.type = RESPONSE_ANSWERED, .as.answered = found->news});
        is_told |= session->link != NULL;
    }
    if (is_told)
        updates_mark_told(saves->updates, &task->asker, found->last_number, task->address);
}
