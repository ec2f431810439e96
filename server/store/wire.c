#include "server/store/wire.h"

#include "protocol/messages/label.h"
#include "server/store/deals.h"
#include "server/store/packing.h"
#include "server/store/result_fields.h"
#include "server/store/result_rules.h"
#include "server/store/snapshot_fields.h"

void wire_add_text(struct buffer *out, const char *text)
{
    varint_add_counted(out, text, strlen(text));
}

void wire_read_text(struct varint_reader *reader, char *text, size_t size)
{
    struct varint_reader field = varint_read_counted(reader);
    reader->is_broken = reader->is_broken || field.length >= size;
    size_t length = reader->is_broken ? 0 : field.length;
    memcpy(text, field.bytes, length);
    text[length] = '\0';
    label_scrub(text, false);
}

void wire_add_board(struct buffer *out, const struct board *board)
{
    varint_add(out, board ? board->rows : 0);
    varint_add(out, board ? board->cols : 0);
    packing_add_tiles(out, board);
}

struct board *wire_read_board(struct varint_reader *reader)
{
    int rows = (int)varint_read(reader, BOARD_MAX_SIDE);
    int cols = (int)varint_read(reader, BOARD_MAX_SIDE);
    return packing_read_tiles(reader, rows, cols);
}

static void add_field(struct buffer *out, const struct result *result,
                      const struct result_field *field)
{
    if (field->kind == RESULT_TEXT)
        wire_add_text(out, result_field_text(result, field));
    else if (field->kind == RESULT_HAS_HISTORY)
        varint_add(out, result->history != NULL);
    else if (field->kind == RESULT_START)
        wire_add_board(out, result->start);
    else if (field->kind == RESULT_HISTORY)
        packing_add_moves(out, result->history, result->moves);
    else
        varint_add(out, (uint64_t)result_field_number(result, field));
}

// The first release's result ends with its history. Later fields follow as one run of counted
// bytes, so that a reader who does not know them all can still find what comes after.
void wire_add_result(struct buffer *out, const struct result *result)
{
    const struct result_field *field = result_fields;
    do
        add_field(out, result, field);
    while (field++->kind != RESULT_HISTORY);

    struct buffer later = {0};
    for (; field->column; field++)
        add_field(&later, result, field);
    varint_add_counted(out, later.bytes, later.length);
    buffer_free(&later);
}

static void read_field(struct varint_reader *reader, struct result *result,
                       const struct result_field *field, bool *has_history)
{
    if (field->kind == RESULT_TEXT)
        wire_read_text(reader, (char *)result + field->offset, field->most);
    else if (field->kind == RESULT_HAS_HISTORY)
        *has_history = varint_read(reader, true);
    else if (field->kind == RESULT_START)
        result->start = wire_read_board(reader);
    else if (field->kind == RESULT_HISTORY)
        result->history = *has_history ? packing_read_moves(reader, result->moves) : NULL;
    else
        result_field_set_number(result, field, (int64_t)varint_read(reader, field->most));
}

// Fields that an earlier release does not send stay zero, unless they can be worked out.
struct result wire_read_result(struct varint_reader *reader)
{
    struct result result = {0};
    bool has_history = false;
    const struct result_field *field = result_fields;
    do
        read_field(reader, &result, field, &has_history);
    while (field++->kind != RESULT_HISTORY);

    result.is_contest = result_rules_was_contest(result.daily, result.reason);
    struct varint_reader later =
        varint_has_more(reader) ? varint_read_counted(reader) : (struct varint_reader){0};
    for (; field->column && varint_has_more(&later); field++)
        read_field(&later, &result, field, &has_history);
    if (later.is_broken || (result.start && (result.start->rows != result.deal.rows ||
                                             result.start->cols != result.deal.cols)))
        reader->is_broken = true;
    // A session with no board sends a deal of all zeroes.
    if (result.deal.series != SERIES_NONE && !deals_is_sound(&result.deal))
        reader->is_broken = true;
    return result;
}

// The flags of a snapshot, in the order that they are sent.
enum {
    IS_LOBBY_MUTED,
    IS_SEED_HIDDEN,
    IS_RACE,
    IS_STOPPED,
    IS_ASSISTED,
    HAS_UNDONE,
    HAS_RESULT,
    FLAG_COUNT
};

void wire_add_snapshot(struct buffer *out, const struct snapshot *snapshot)
{
    const struct attempt_snapshot *attempt = &snapshot->attempt;
    wire_add_text(out, snapshot->token);
    wire_add_text(out, snapshot->unclaimed_key);
    varint_add(out, (uint64_t)snapshot->seq);
    varint_add(out, (uint64_t)snapshot->start_seq);
    varint_add(out, (uint64_t)attempt->facts.move_requests);
    varint_add(out, attempt->facts.barred_by);

    const bool flags[FLAG_COUNT] = {
        [IS_LOBBY_MUTED] = snapshot->is_lobby_muted,
        [IS_SEED_HIDDEN] = attempt->puzzle.is_seed_hidden,
        [IS_RACE] = attempt->puzzle.start && attempt->puzzle.mode->is_race,
        [IS_STOPPED] = attempt->is_stopped,
        [IS_ASSISTED] = attempt->facts.is_assisted,
        [HAS_UNDONE] = attempt->facts.has_undone,
        [HAS_RESULT] = attempt->facts.has_result,
    };
    for (size_t i = 0; i < FLAG_COUNT; i++)
        varint_add(out, flags[i]);
    struct result fields = snapshot_to_fields(snapshot);
    wire_add_result(out, &fields);
    wire_add_text(out, snapshot->name);
    varint_add(out, (uint64_t)snapshot->named_unix_ms);
    varint_add(out, snapshot->address);
    varint_add(out, (uint64_t)snapshot->taken_shared_ms);
    varint_add(out, (uint64_t)attempt->claimed_ms);
    varint_add(out, (uint64_t)attempt->lag_ms);
    varint_add(out, attempt->facts.is_late);
    varint_add(out, attempt->facts.is_repeat);
}

struct snapshot wire_read_snapshot(struct varint_reader *reader)
{
    char token[TOKEN_MAX_LENGTH + 1] = "";
    char unclaimed_key[KEY_LENGTH + 1] = "";
    wire_read_text(reader, token, sizeof token);
    wire_read_text(reader, unclaimed_key, sizeof unclaimed_key);
    int64_t seq = (int64_t)varint_read(reader, NUMBER_MAX);
    int64_t start_seq = (int64_t)varint_read(reader, NUMBER_MAX);
    int64_t move_requests = (int64_t)varint_read(reader, NUMBER_MAX);
    enum unranked barred_by = (enum unranked)varint_read(reader, UNRANKED_COUNT - 1);
    bool flags[FLAG_COUNT];
    for (size_t i = 0; i < FLAG_COUNT; i++)
        flags[i] = varint_read(reader, true);

    struct snapshot snapshot = snapshot_from_fields(wire_read_result(reader));
    if (varint_has_more(reader)) {
        wire_read_text(reader, snapshot.name, sizeof snapshot.name);
        snapshot.named_unix_ms = (int64_t)varint_read(reader, NUMBER_MAX);
        snapshot.address = varint_read(reader, UINT64_MAX);
    }
    if (varint_has_more(reader))
        snapshot.taken_shared_ms = (int64_t)varint_read(reader, NUMBER_MAX);
    memcpy(snapshot.token, token, sizeof token);
    memcpy(snapshot.unclaimed_key, unclaimed_key, sizeof unclaimed_key);
    snapshot.seq = seq;
    snapshot.start_seq = start_seq;
    snapshot.is_lobby_muted = flags[IS_LOBBY_MUTED];

    struct attempt_snapshot *attempt = &snapshot.attempt;
    attempt->puzzle.is_seed_hidden = flags[IS_SEED_HIDDEN];
    if (flags[IS_RACE])
        attempt->puzzle.mode = &mode_race;
    attempt->is_stopped = flags[IS_STOPPED];
    attempt->facts.barred_by = barred_by;
    attempt->facts.move_requests = move_requests;
    attempt->facts.is_assisted = flags[IS_ASSISTED];
    attempt->facts.has_undone = flags[HAS_UNDONE];
    attempt->facts.has_result = flags[HAS_RESULT];
    if (varint_has_more(reader)) {
        attempt->claimed_ms = (int64_t)varint_read(reader, NUMBER_MAX);
        attempt->lag_ms = (int64_t)varint_read(reader, NUMBER_MAX);
        attempt->facts.is_late = varint_read(reader, true);
        attempt->facts.is_repeat = varint_read(reader, true);
    }
    return snapshot;
}
