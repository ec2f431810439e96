#include "client/state/room_table.h"

#include "protocol/text/text_match.h"
#include "protocol/text/text_room.h"

// In a match, a row has the match's two figures, then the last race, then the player's status.
enum {
    RACE_COLUMN = REPORT_NAME + 3,
    MOVES_COLUMN,
    STATUS_COLUMN,
};

static const struct report_row *row_of(const struct report *report, const char *player)
{
    for (size_t i = 0; i < report->row_count; i++)
        if (report->rows[i].player && strcmp(report->rows[i].player, player) == 0)
            return &report->rows[i];
    return NULL;
}

// `in_room` is the player's row in the room's own table, or NULL.
static void add_match_row(struct report_row row, const struct report_row *in_room,
                          struct report *report)
{
    struct short_text race;
    row.cells[STATUS_COLUMN] = in_room ? in_room->cells[ROOM_STATUS_COLUMN] : "not here";
    row.tones[STATUS_COLUMN] = in_room ? in_room->tones[ROOM_STATUS_COLUMN] : TONE_QUIET;
    row.tag = in_room ? in_room->tag : NULL;
    row.is_own = in_room && in_room->is_own;
    if (in_room && in_room->cells[ROOM_TIME_COLUMN]) {
        const char *place = in_room->cells[REPORT_PLACE];
        const char *time = in_room->cells[ROOM_TIME_COLUMN];
        race = *place == '-' ? short_text("%s", time) : short_text("%s in %s", place, time);
        row.cells[RACE_COLUMN] = race.text;
        row.cells[MOVES_COLUMN] = in_room->cells[ROOM_MOVES_COLUMN];
        row.tones[RACE_COLUMN] = row.tones[MOVES_COLUMN] = TONE_QUIET;
    }
    report_add_row(report, row);
}

void room_table_fill(struct room *room, const char *self)
{
    struct report *table = &room->table.report;
    struct report people = {0};
    struct report match = {0};
    report_free(table);
    text_room_table(&room->roster, &room->results, self, &people);
    if (room->match.race)
        text_match_table(&room->match, &match);

    for (size_t i = 0; i < match.row_count; i++)
        add_match_row(match.rows[i], row_of(&people, match.rows[i].player), table);
    for (size_t i = 0; i < people.row_count; i++) {
        const struct report_row *row = &people.rows[i];
        const struct room_player *member = row->player ? room_member(room, row->player) : NULL;
        if (member && member->scoreboard)
            continue;
        if (!room->match.race)
            report_add_row(table, *row);
        else if (member && !row_of(&match, row->player))
            add_match_row((struct report_row){.cells[REPORT_NAME] = row->cells[REPORT_NAME]}, row,
                          table);
    }
    // The heading of the last results names the match's winner.
    bool needs_heading = room->match.race && !(room->match.over && room->results.standings.count);
    buffer_add_text(&table->text,
                    needs_heading ? buffer_text(&match.text) : room->head_to_head.text);
    report_free(&people);
    report_free(&match);
}
