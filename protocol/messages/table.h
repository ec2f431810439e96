// The message table. The JSON codec, the text commands, `help`, the manual and the JSON Schema are
// all driven by it: a new request is a struct, a row here and a handler in the hub.
#pragma once

#include "protocol/messages/request.h"
#include "protocol/messages/response.h"

enum field_kind {
    FIELD_INT,
    FIELD_MAYBE_INT,
    FIELD_REAL, // its min and max are in thousandths
    FIELD_BOOL,
    FIELD_MAYBE_BOOL,
    FIELD_TEXT,
    FIELD_TILES,
    FIELD_NUMBERS,
    FIELD_LIST,
};

enum field_presence {
    FIELD_ALWAYS,
    FIELD_OPTIONAL, // left out when it is zero
    FIELD_NULLABLE, // null when it is zero
};

enum text_form {
    TEXT_RAW,   // its reader judges it
    TEXT_BLOCK, // may hold several lines
    TEXT_LABEL, // shown to other players: trimmed, printable, 1 to `max` characters
    TEXT_SEED,  // a label counted in bytes, folded, and also taken from an integer
};

// What a request's field settles. Two fields that settle the same thing are in conflict.
enum {
    DECIDES_ROWS = 1U << 0,
    DECIDES_COLS = 1U << 1,
    DECIDES_SEED = 1U << 2,
    DECIDES_SHUFFLE = 1U << 3,
    DECIDES_MOVE = 1U << 4,
    DECIDES_PACE = 1U << 5,
    DECIDES_DAY = 1U << 6,
    DECIDES_WHO = 1U << 7,
    DECIDES_MATCH = 1U << 8,
    DECIDES_ROOM = 1U << 9,
    DECIDES_SERIES = 1U << 10,
    DECIDES_DEAL = DECIDES_ROWS | DECIDES_COLS | DECIDES_SEED | DECIDES_SHUFFLE | DECIDES_SERIES,
};

struct field {
    const char *name;
    size_t name_length;
    const char *help;
    size_t offset;
    enum field_kind kind;
    enum field_presence presence;
    int64_t min;
    int64_t max; // for a number, 0 stands for NUMBER_MAX
    enum text_form form;
    unsigned decides;
    const char *const *choices;     // NULL-terminated, lower case
    const struct field_list *items; // of a list
    bool may_be_empty;              // optional numbers are left out only when their values are NULL
    bool bare;                      // in text mode, the value may come without the field's name
    bool phrase;                    // in text mode, the value runs on to the next field's name
    bool ends_name; // in text mode, its name ends a bare phrase; other fields' names need a =
};

struct field_list {
    const struct field *items;
    size_t count;
    size_t size; // of the C struct, for the items of a list
};

struct message_spec {
    const char *name;
    const char *help;
    struct field_list fields;
    // The rest is for requests.
    unsigned needs;      // some field must decide this
    const char *reply;   // the type of a successful reply
    const char *example; // as a text command; a test runs it
    const char *alias;   // another word for it in text mode
};

extern const struct message_spec request_table[REQUEST_TYPE_COUNT];
extern const struct message_spec response_table[RESPONSE_TYPE_COUNT];

// These ignore letter case, and return NULL when there is no such name.
const struct message_spec *table_find(const struct message_spec *table, size_t count,
                                      const char *name);
const struct message_spec *table_find_command(const char *name_or_alias);
const struct field *field_find(const struct field_list *fields, const char *name);

static inline int64_t field_max(const struct field *field)
{
    return field->max ? field->max : NUMBER_MAX;
}

// "a whole number from 2 to 32"
void field_describe(const struct field *field, struct buffer *out);

// Rows are written with these. A field's kind comes from its C type, so the two cannot disagree.
// clang-format off
#define FIELD_KIND_OF(value) _Generic((value), \
    int64_t: FIELD_INT, \
    struct maybe_int: FIELD_MAYBE_INT, \
    double: FIELD_REAL, \
    bool: FIELD_BOOL, \
    struct maybe_bool: FIELD_MAYBE_BOOL, \
    const char *: FIELD_TEXT, \
    struct tiles: FIELD_TILES, \
    struct numbers: FIELD_NUMBERS, \
    struct list: FIELD_LIST)

// `base` is where the struct `type` lies within the message.
#define FIELD_AT(base, how, type, member, ...) { \
    .name = #member, \
    .name_length = sizeof #member - 1, \
    .offset = (base) + offsetof(struct type, member), \
    .kind = FIELD_KIND_OF(((struct type *)NULL)->member), \
    .presence = (how), \
    .help = __VA_ARGS__}

#define ALWAYS(...) FIELD_AT(0, FIELD_ALWAYS, __VA_ARGS__)
#define OPTIONAL(...) FIELD_AT(0, FIELD_OPTIONAL, __VA_ARGS__)
#define NULLABLE(...) FIELD_AT(0, FIELD_NULLABLE, __VA_ARGS__)
#define FIELDS(array) .fields = {.items = (array), .count = COUNT_OF(array)}
#define ITEMS(array, type) {.items = (array), .count = COUNT_OF(array), .size = sizeof(struct type)}
#define SIDE .min = BOARD_MIN_SIDE, .max = BOARD_MAX_SIDE
// clang-format on
