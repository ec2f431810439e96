// The one list of a result's stored fields. It drives the SQL (columns.c) and what nodes send each
// other (server/store/wire.c).
//
// To store a new field, add it to struct result, add a row at the end of the table in
// result_fields.c, and add its column with a migration in schema.c.
#pragma once

#include "server/game/records/result.h"

enum result_field_kind {
    RESULT_TEXT,
    RESULT_BOOL,
    RESULT_INT, // or an enum
    RESULT_INT64,
    // These three are `start` and `history`, which the result holds by pointer.
    RESULT_HAS_HISTORY,
    RESULT_START,
    RESULT_HISTORY,
};

// The statements that a field's column may take part in.
enum column_set {
    COLUMNS_TO_SAVE = 1U << 0,   // inserting into `results`
    COLUMNS_TO_LOAD = 1U << 1,   // selecting from `results` joined with `players`
    COLUMNS_OF_PARKED = 1U << 2, // inserting into `parked`, and reading it
};

struct result_field {
    const char *column;
    unsigned sets; // of enum column_set
    enum result_field_kind kind;
    size_t offset; // in struct result
    uint64_t most; // the size of a text's array, or the largest number that another node may send
};

// It ends with a row whose `column` is NULL.
extern const struct result_field result_fields[];

// For RESULT_TEXT.
static inline const char *result_field_text(const struct result *result,
                                            const struct result_field *field)
{
    return (const char *)result + field->offset;
}

// For RESULT_BOOL, RESULT_INT and RESULT_INT64.
int64_t result_field_number(const struct result *result, const struct result_field *field);
void result_field_set_number(struct result *result, const struct result_field *field,
                             int64_t number);
