#include "server/admin/people.h"

#include <stdlib.h>

void people_begin(struct people *people, struct hub *hub, struct relayed_players relayed)
{
    *people = (struct people){.relayed = relayed};
    hub_walk_sessions(hub, &people->bookmark);
}

bool people_next(struct people *people, struct session_report *report)
{
    if (!people->is_past_sessions && hub_next_session(&people->bookmark, report))
        return true;
    people->is_past_sessions = true;
    if (people->next_relayed == people->relayed.count)
        return false;
    const struct relayed_player *relayed = &people->relayed.items[people->next_relayed++];
    *report = (struct session_report){.handle = relayed->handle,
                                      .name = relayed->name,
                                      .room = relayed->room[0] ? relayed->room : NULL,
                                      .player = relayed->player,
                                      .has_key = relayed->has_key,
                                      .address = relayed->address,
                                      .is_connected = true};
    return true;
}

void people_end(struct people *people)
{
    hub_end_walk(&people->bookmark);
    free(people->relayed.items);
    *people = (struct people){0};
}
