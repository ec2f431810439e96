// Rooms, races, players, sights, challenges and rulings as bytes. Rooms and rulings are stored in
// this form, and all travel in it between the machines of a cluster. Each may gain fields at its
// end.
#pragma once

#include "common/varint.h"
#include "server/game/records/store_task.h"

void wire_add_room(struct buffer *out, const struct room_snapshot *room);
void wire_add_race(struct buffer *out, const struct race_outcome *race);
void wire_add_player(struct buffer *out, const struct player_task *player);
void wire_add_sight(struct buffer *out, const struct sight_task *sight);
void wire_add_challenge(struct buffer *out, const struct challenge *challenge);
void wire_add_ruling(struct buffer *out, const struct ruling *ruling);

// The caller frees what the first two return, even if the reader breaks.
struct room_snapshot wire_read_room(struct varint_reader *reader);
struct race_outcome *wire_read_race(struct varint_reader *reader);
struct player_task wire_read_player(struct varint_reader *reader);
struct sight_task wire_read_sight(struct varint_reader *reader);
struct challenge wire_read_challenge(struct varint_reader *reader);
struct ruling wire_read_ruling(struct varint_reader *reader);
