// Each function here both writes and reads its struct, so the two can never disagree.
#include "server/store/wire_rooms.h"

#include "server/store/deals.h"
#include "server/store/wire.h"

// Exactly one of these is set.
struct codec {
    struct buffer *out;
    struct varint_reader *in;
};

static uint64_t code_number(struct codec *codec, uint64_t number, uint64_t most)
{
    if (codec->in)
        return varint_read(codec->in, most);
    varint_add(codec->out, number);
    return number;
}

static void code_text(struct codec *codec, char *text, size_t size)
{
    if (codec->in)
        wire_read_text(codec->in, text, size);
    else
        wire_add_text(codec->out, text);
}

// Nothing is assigned while writing, because the game may be reading the same struct on its thread.
#define NUMBER(member, most) \
    do { \
        uint64_t coded = code_number(codec, (uint64_t)(member), most); \
        if (codec->in) \
            (member) = (int64_t)coded; \
    } while (0)
#define TEXT(member) code_text(codec, member, sizeof(member))

static void require(struct codec *codec, bool is_sound)
{
    if (codec->in && !is_sound)
        codec->in->is_broken = true;
}

// Codes one item of a list as counted bytes, so that it can gain fields too.
static void code_item(struct codec *codec, void (*code)(struct codec *, void *), void *item)
{
    if (codec->in) {
        struct varint_reader bytes = varint_read_counted(codec->in);
        code(&(struct codec){.in = &bytes}, item);
        require(codec, !bytes.is_broken);
        return;
    }
    struct buffer bytes = {0};
    code(&(struct codec){.out = &bytes}, item);
    varint_add_counted(codec->out, bytes.bytes, bytes.length);
    buffer_free(&bytes);
}

#define LIST(items, count, most, code) \
    do { \
        NUMBER(count, most); \
        if (codec->in && (count) > 0) \
            (items) = memory_zeroed((size_t)(count) * sizeof *(items)); \
        for (int i = 0; i < (count); i++) \
            code_item(codec, code, &(items)[i]); \
    } while (0)

static void code_deal(struct codec *codec, struct deal *deal)
{
    NUMBER(deal->rows, BOARD_MAX_SIDE);
    NUMBER(deal->cols, BOARD_MAX_SIDE);
    NUMBER(deal->shuffle, SHUFFLE_MAX);
    TEXT(deal->seed);
    NUMBER(deal->series, MARATHON_MAX);
    require(codec, deals_is_sound(deal));
}

static void code_member(struct codec *codec, void *item)
{
    struct member *member = item;
    TEXT(member->player.text);
    TEXT(member->name);
    NUMBER(member->wins, NUMBER_MAX);
    NUMBER(member->is_kicked, true);
}

static void code_ban(struct codec *codec, void *item)
{
    struct ban *ban = item;
    TEXT(ban->player.text);
    NUMBER(ban->address, UINT64_MAX);
}

static void code_seat(struct codec *codec, void *item)
{
    struct seat_snapshot *seat = item;
    TEXT(seat->token.text);
    TEXT(seat->player.text);
    NUMBER(seat->is_guest, true);
    TEXT(seat->handle);
    TEXT(seat->name);
    NUMBER(seat->address, UINT64_MAX);
    NUMBER(seat->seq, NUMBER_MAX);
    NUMBER(seat->wins, NUMBER_MAX);
    NUMBER(seat->is_watcher, true);
    NUMBER(seat->is_chosen_host, true);
    NUMBER(seat->was_host, true);
    NUMBER(seat->is_due_results, true);
    NUMBER(seat->is_ghost, true);
    NUMBER(seat->moves_in_1000_seconds, 1000000);
    NUMBER(seat->effort, SOLVER_BEST);
    NUMBER(seat->is_scoreboard, true);
    require(codec, seat->token.text[0] || !seat->is_watcher);
}

static void code_ghost(struct codec *codec, void *result)
{
    if (codec->in)
        *(struct result *)result = wire_read_result(codec->in);
    else
        wire_add_result(codec->out, result);
}

static void code_format(struct codec *codec, struct match_format *format)
{
    NUMBER(format->first_to, MATCH_MAX_WINS);
    NUMBER(format->races, MATCH_MAX_RACES);
}

static void code_match_entry(struct codec *codec, void *item)
{
    struct match_entry *entry = item;
    TEXT(entry->player.text);
    TEXT(entry->handle);
    TEXT(entry->name);
    NUMBER(entry->points, NUMBER_MAX);
    NUMBER(entry->wins, NUMBER_MAX);
    NUMBER(entry->last_race, MATCH_MAX_RACES);
    NUMBER(entry->last_place, ROOM_MAX_RACERS);
}

static void code_match(struct codec *codec, void *item)
{
    struct match *match = item;
    TEXT(match->id.text);
    code_format(codec, &match->format);
    TEXT(match->seed);
    NUMBER(match->is_seed_chosen, true);
    NUMBER(match->is_board_seen, true);
    NUMBER(match->raced, MATCH_MAX_RACES);
    NUMBER(match->is_over, true);
    LIST(match->entries, match->entry_count, MATCH_MAX_ENTRIES, code_match_entry);
}

static void code_memory(struct codec *codec, void *item)
{
    struct room_memory *memory = item;
    TEXT(memory->id.text);
    code_deal(codec, &memory->setup.deal);
    NUMBER(memory->setup.is_easy, true);
    NUMBER(memory->setup.countdown_ms, COUNTDOWN_MAX_MS);
    NUMBER(memory->setup.limit_ms, LIMIT_MAX_MS);
    TEXT(memory->owner.text);
    NUMBER(memory->kept_until_unix_ms, NUMBER_MAX);
    NUMBER(memory->is_locked, true);
    NUMBER(memory->is_public, true);
    NUMBER(memory->is_last_race_void, true);
    TEXT(memory->last_winner.text);
    LIST(memory->members, memory->member_count, ROOM_MAX_MEMBERS, code_member);
    LIST(memory->bans, memory->ban_count, ROOM_MAX_BANS, code_ban);
    NUMBER(memory->setup.score, MEASURE_COUNT - 1);
    code_format(codec, &memory->setup.format);
    code_item(codec, code_match, &memory->match);
}

static void code_room(struct codec *codec, struct room_snapshot *room)
{
    TEXT(room->name);
    NUMBER(room->taken_unix_ms, NUMBER_MAX);
    NUMBER(room->expires_unix_ms, NUMBER_MAX);
    NUMBER(room->has_ended, true);
    if (room->has_ended)
        return;
    code_item(codec, code_memory, &room->memory);
    LIST(room->seats, room->seat_count, ROOM_MAX_RACERS + ROOM_MAX_WATCHERS, code_seat);
    code_item(codec, code_ghost, &room->ghost_result);
}

static void code_racer(struct codec *codec, void *item)
{
    struct racer_outcome *racer = item;
    TEXT(racer->player.text);
    TEXT(racer->handle);
    TEXT(racer->name);
    TEXT(racer->result.text);
    NUMBER(racer->is_bot, true);
    NUMBER(racer->was_kicked, true);
    NUMBER(racer->status, RACER_STATUS_COUNT - 1);
    NUMBER(racer->place, ROOM_MAX_RACERS);
    NUMBER(racer->moves, NUMBER_MAX);
    NUMBER(racer->elapsed_ms, NUMBER_MAX);
    NUMBER(racer->percent, 100);
    NUMBER(racer->wins, NUMBER_MAX);
    TEXT(racer->ghost_of.text);
    NUMBER(racer->lag_ms, NUMBER_MAX);
    NUMBER(racer->points, ROOM_MAX_RACERS);
}

// The number of racers comes before this, since it decides the outcome's size.
static void code_race(struct codec *codec, struct race_outcome *race)
{
    TEXT(race->id.text);
    TEXT(race->room_id.text);
    TEXT(race->room_name);
    NUMBER(race->unix_ms, NUMBER_MAX);
    code_deal(codec, &race->deal);
    NUMBER(race->is_seed_chosen, true);
    for (int i = 0; i < race->count; i++)
        code_item(codec, code_racer, &race->racers[i]);
    NUMBER(race->score, MEASURE_COUNT - 1);
    TEXT(race->match_id.text);
    NUMBER(race->match_race, MATCH_MAX_RACES);
    TEXT(race->match_seed);
}

static void code_player(struct codec *codec, struct player_task *player)
{
    TEXT(player->id.text);
    TEXT(player->name);
    NUMBER(player->named_unix_ms, NUMBER_MAX);
    NUMBER(player->met_unix_ms, NUMBER_MAX);
}

static void code_sight(struct codec *codec, struct sight_task *sight)
{
    TEXT(sight->player.text);
    code_deal(codec, &sight->deal);
    TEXT(sight->daily);
    NUMBER(sight->unix_ms, NUMBER_MAX);
    NUMBER(sight->is_spent, true);
}

static void code_challenge(struct codec *codec, struct challenge *challenge)
{
    TEXT(challenge->code.text);
    TEXT(challenge->owner.text);
    code_deal(codec, &challenge->deal);
    TEXT(challenge->daily);
    TEXT(challenge->result.text);
    NUMBER(challenge->made_unix_ms, NUMBER_MAX);
    NUMBER(challenge->closes_unix_ms, NUMBER_MAX);
    require(codec, challenge->code.text[0] && challenge->owner.text[0] && challenge->deal.seed[0]);
}

static void code_ruling(struct codec *codec, struct ruling *ruling)
{
    NUMBER(ruling->kind, RULING_KIND_COUNT - 1);
    TEXT(ruling->player.text);
    NUMBER(ruling->unix_ms, NUMBER_MAX);
    NUMBER(ruling->is_by_operator, true);
    TEXT(ruling->name);
    for (int i = 0; i < RULING_MAX_BARRED_NAMES; i++)
        TEXT(ruling->barred_names[i].text);
    for (int i = 0; i < RULING_MAX_ADDRESSES; i++) {
        NUMBER(ruling->addresses[i].hash, UINT64_MAX);
        TEXT(ruling->addresses[i].label.text);
    }
    NUMBER(ruling->is_lifted, true);
    require(codec, ruling->player.text[0] && (ruling->kind != RULING_RENAME || ruling->name[0]));
}

void wire_add_room(struct buffer *out, const struct room_snapshot *room)
{
    code_room(&(struct codec){.out = out}, (struct room_snapshot *)room);
}

void wire_add_race(struct buffer *out, const struct race_outcome *race)
{
    varint_add(out, (uint64_t)race->count);
    code_race(&(struct codec){.out = out}, (struct race_outcome *)race);
}

void wire_add_player(struct buffer *out, const struct player_task *player)
{
    code_player(&(struct codec){.out = out}, (struct player_task *)player);
}

void wire_add_sight(struct buffer *out, const struct sight_task *sight)
{
    code_sight(&(struct codec){.out = out}, (struct sight_task *)sight);
}

void wire_add_challenge(struct buffer *out, const struct challenge *challenge)
{
    code_challenge(&(struct codec){.out = out}, (struct challenge *)challenge);
}

void wire_add_ruling(struct buffer *out, const struct ruling *ruling)
{
    code_ruling(&(struct codec){.out = out}, (struct ruling *)ruling);
}

struct room_snapshot wire_read_room(struct varint_reader *reader)
{
    struct room_snapshot room = {0};
    code_room(&(struct codec){.in = reader}, &room);
    return room;
}

struct race_outcome *wire_read_race(struct varint_reader *reader)
{
    struct race_outcome *race = race_outcome_create((int)varint_read(reader, ROOM_MAX_RACERS));
    code_race(&(struct codec){.in = reader}, race);
    return race;
}

struct player_task wire_read_player(struct varint_reader *reader)
{
    struct player_task player = {0};
    code_player(&(struct codec){.in = reader}, &player);
    return player;
}

struct sight_task wire_read_sight(struct varint_reader *reader)
{
    struct sight_task sight = {0};
    code_sight(&(struct codec){.in = reader}, &sight);
    return sight;
}

struct challenge wire_read_challenge(struct varint_reader *reader)
{
    struct challenge challenge = {0};
    code_challenge(&(struct codec){.in = reader}, &challenge);
    return challenge;
}

struct ruling wire_read_ruling(struct varint_reader *reader)
{
    struct ruling ruling = {0};
    code_ruling(&(struct codec){.in = reader}, &ruling);
    return ruling;
}
