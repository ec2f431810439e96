#include "protocol/text/text_public_rooms.h"

#include <inttypes.h>

#include "common/render.h"

void text_public_rooms_list(const struct rooms_response *rooms, struct report *report)
{
    static const struct report_column columns[REPORT_MAX_COLUMNS] = {{0},
                                                                     {2, .is_left_aligned = true},
                                                                     {2, .is_left_aligned = true},
                                                                     {2, .is_left_aligned = true},
                                                                     {2, .is_left_aligned = true}};
    report->columns = columns;
    buffer_printf(&report->text, "%" PRId64 " online, counting you. %s\n", rooms->online,
                  rooms->rooms.count ? "Public rooms:" : "There are no public rooms just now.");
    report->next_step =
        rooms->rooms.count
            ? "Type join \"NAME\" to race, join \"NAME\" watch to watch, or join any."
            : "Type join any to open one, or join any 3 for a smaller board.";

    const struct public_room *listed = rooms->rooms.items;
    for (size_t i = 0; i < rooms->rooms.count; i++) {
        struct phrase racers = render_count(listed[i].racers, "racer");
        struct phrase size = render_size_and_series(listed[i].rows, listed[i].cols,
                                                    series_fields_read(listed[i].series));
        report_add_row(report, (struct report_row){.cells = {[REPORT_NAME] = listed[i].room,
                                                             racers.text,
                                                             size.text,
                                                             listed[i].phase}});
    }
}

void text_public_rooms_offer_bot(const struct room_response *room, struct buffer *out)
{
    if (!room->public || !room->phase || strcmp(room->phase, phase_words[PHASE_WAITING]) != 0)
        return;
    const struct room_player *players = room->players.items;
    int present = 0;
    int racers = 0;
    for (size_t i = 0; i < room->players.count; i++) {
        present += players[i].connected && !players[i].scoreboard;
        racers += players[i].connected && !players[i].watch;
    }
    if (present == 1 && racers == 1)
        buffer_add_text(out, "Nobody else is here. Wait for someone, or type bot to race a bot.\n");
}
