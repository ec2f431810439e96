#include "server/store/columns.h"

#include <stdlib.h>

#include "server/store/deals.h"
#include "server/store/packing.h"

static int count_columns(enum column_set set)
{
    int count = 0;
    for (const struct result_field *field = result_fields; field->column; field++)
        count += (field->sets & set) != 0;
    return count;
}

static void add_list(struct buffer *out, enum column_set set, bool wants_names)
{
    const char *separator = "";
    for (const struct result_field *field = result_fields; field->column; field++) {
        if (field->sets & set) {
            buffer_printf(out, "%s%s", separator, wants_names ? field->column : "?");
            separator = ", ";
        }
    }
}

const char *columns_sql(struct database *database, enum column_set set, const char *sql)
{
    if (database_is_prepared(database, sql))
        return sql;
    struct buffer text = {0};
    const char *rest = sql;
    for (const char *mark = NULL; (mark = strchr(rest, '$'));) {
        bool wants_names = strncmp(mark, "$columns", strlen("$columns")) == 0;
        buffer_add(&text, rest, (size_t)(mark - rest));
        add_list(&text, set, wants_names);
        rest = mark + strlen(wants_names ? "$columns" : "$values");
    }
    buffer_add_text(&text, rest);
    database_prepare_as(database, sql, buffer_text(&text));
    buffer_free(&text);
    return sql;
}

static int bind_field(sqlite3_stmt *statement, int place, const struct result *result,
                      const struct result_field *field)
{
    struct buffer packed = {0};
    if (field->kind == RESULT_TEXT)
        return sqlite3_bind_text(statement, place, result_field_text(result, field), -1,
                                 SQLITE_STATIC);
    if (field->kind == RESULT_START)
        packing_add_tiles(&packed, result->start);
    else if (field->kind == RESULT_HISTORY)
        packing_add_moves(&packed, result->history, result->moves);
    else
        return sqlite3_bind_int64(statement, place, result_field_number(result, field));
    // SQLite frees the bytes, even if it fails. An empty buffer has none, and so binds NULL.
    return sqlite3_bind_blob64(statement, place, packed.bytes, packed.length, free);
}

void columns_insert(struct database *database, sqlite3_stmt *statement, enum column_set set,
                    const struct result *result)
{
    if (!statement)
        return;
    int place = sqlite3_bind_parameter_count(statement) - count_columns(set) + 1;
    for (const struct result_field *field = result_fields; field->column; field++)
        if (field->sets & set)
            database_check(database, bind_field(statement, place++, result, field));
    database_value(database, statement);
}

static struct board *read_start(struct varint_reader blob, const struct deal *deal)
{
    struct board *start = packing_read_tiles(&blob, deal->rows, deal->cols);
    if (blob.length == 0)
        return start;
    free(start);
    return NULL;
}

static void read_field(sqlite3_stmt *row, int column, struct result *result,
                       const struct result_field *field)
{
    if (field->kind == RESULT_TEXT) {
        database_copy_text(row, column, (char *)result + field->offset, field->most);
    } else if (field->kind == RESULT_START) {
        result->start = read_start(database_blob(row, column), &result->deal);
    } else if (field->kind == RESULT_HISTORY) {
        struct varint_reader blob = database_blob(row, column);
        result->history = packing_read_moves(&blob, result->moves);
    } else {
        result_field_set_number(result, field, sqlite3_column_int64(row, column));
    }
}

struct result columns_read(sqlite3_stmt *row, enum column_set set)
{
    struct result result = {0};
    int column = sqlite3_column_count(row) - count_columns(set);
    for (const struct result_field *field = result_fields; field->column; field++)
        if (field->sets & set)
            read_field(row, column++, &result, field);
    if (!deals_is_sound(&result.deal)) {
        free(result.start);
        result.start = NULL;
        result.deal.series = SERIES_NONE;
    }
    return result;
}
