#include "server/game/room/announcements.h"

#include <stdlib.h>

#include "server/game/base/send.h"

enum {
    TOLD_AT_ONCE = 200,
    PAUSE_MS = 4,
};

struct announcement {
    char *text;
    bool is_of_drain;
    struct roll_entry bookmark;
    struct alarm alarm;
    LIST_ENTRY(announcement) in_under_way;
};

// Returns false once everyone has been told, and the announcement is freed.
static bool tell_some(struct runtime *runtime, struct announcement *announcement)
{
    const struct session *session = NULL;
    for (int i = 0; i < TOLD_AT_ONCE && (session = session_next(&announcement->bookmark)); i++)
        audience_add(runtime, session->link);
    struct response event = {.type = RESPONSE_ANNOUNCEMENT,
                             .as.announcement = {announcement->text, announcement->is_of_drain}};
    audience_send(runtime, &event, DELIVERY_EVENT);
    if (session)
        return true;
    alarm_cancel(&runtime->alarms, &announcement->alarm);
    LIST_REMOVE(announcement, in_under_way);
    free(announcement->text);
    free(announcement);
    return false;
}

static void on_due(struct alarm *alarm, void *context)
{
    struct runtime *runtime = context;
    if (tell_some(runtime, CONTAINER_OF(alarm, struct announcement, alarm)))
        alarm_set(&runtime->alarms, alarm, runtime->now + PAUSE_MS, on_due, runtime);
}

void announcements_add(struct announcements *announcements, struct announcement_response message)
{
    struct announcement *announcement = memory_zeroed(sizeof *announcement);
    announcement->text = memory_copy_text(message.text);
    announcement->is_of_drain = message.draining;
    LIST_INSERT_HEAD(&announcements->under_way, announcement, in_under_way);
    roll_begin_walk(&announcements->sessions->people, &announcement->bookmark);
    on_due(&announcement->alarm, announcements->sessions->runtime);
}

void announcements_finish(struct announcements *announcements)
{
    for (struct announcement *next = LIST_FIRST(&announcements->under_way); next;) {
        struct announcement *announcement = next;
        next = LIST_NEXT(next, in_under_way);
        while (tell_some(announcements->sessions->runtime, announcement))
            continue;
    }
}

struct announcement_response announcement_of_drain(void)
{
    return (struct announcement_response){
        .text = "The server will stop once the races under way have ended, so no new race can "
                "start. You can still play alone.",
        .draining = true};
}
