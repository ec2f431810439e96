#include "server/store/database.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/deal.h"
#include "protocol/messages/label.h"

bool database_fail(struct database *database, const char *format, ...)
{
    if (database->has_failed)
        return false;
    database->has_failed = true;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(database->error, sizeof database->error, format, arguments);
    va_end(arguments);
    return false;
}

bool database_check(struct database *database, int status)
{
    return status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE ||
           database_fail(database, "%s", sqlite3_errmsg(database->connection));
}

bool database_open(struct database *database, const char *path, int lock_wait_ms)
{
    return database_check(database, sqlite3_open(path, &database->connection)) &&
           database_check(database, sqlite3_busy_timeout(database->connection, lock_wait_ms));
}

void database_close(struct database *database)
{
    for (size_t i = 0; i < DATABASE_MAX_STATEMENTS; i++)
        sqlite3_finalize(database->prepared[i].statement);
    sqlite3_close(database->connection);
}

void database_script(struct database *database, const char *sql)
{
    if (!database->has_failed)
        database_check(database, sqlite3_exec(database->connection, sql, NULL, NULL, NULL));
}

void database_begin_write(struct database *database)
{
    if (database->why_readonly)
        database_fail(database, "%s", database->why_readonly);
    DATABASE_RUN(database, "BEGIN IMMEDIATE", "");
}

bool database_end(struct database *database)
{
    for (size_t i = 0; i < DATABASE_MAX_STATEMENTS; i++)
        sqlite3_reset(database->prepared[i].statement);
    if (!sqlite3_get_autocommit(database->connection))
        DATABASE_RUN(database, "COMMIT", "");
    // Some errors roll back by themselves, and some do not.
    if (!sqlite3_get_autocommit(database->connection))
        sqlite3_exec(database->connection, "ROLLBACK", NULL, NULL, NULL);

    bool succeeded = !database->has_failed;
    database->has_failed = false;
    return succeeded;
}

static sqlite3_stmt **slot_of(struct database *database, const char *sql)
{
    size_t slot = 0;
    while (database->prepared[slot].sql && database->prepared[slot].sql != sql)
        if (++slot == DATABASE_MAX_STATEMENTS)
            abort();
    database->prepared[slot].sql = sql;
    return &database->prepared[slot].statement;
}

bool database_is_prepared(struct database *database, const char *sql)
{
    return *slot_of(database, sql) != NULL;
}

void database_prepare_as(struct database *database, const char *sql, const char *text)
{
    if (!database->has_failed)
        database_check(database,
                       sqlite3_prepare_v3(database->connection, text, -1, SQLITE_PREPARE_PERSISTENT,
                                          slot_of(database, sql), NULL));
}

static sqlite3_stmt *prepare(struct database *database, const char *sql)
{
    sqlite3_stmt **statement = slot_of(database, sql);
    if (*statement)
        sqlite3_reset(*statement);
    else
        database_prepare_as(database, sql, sql);
    return *statement;
}

static int bind_buffer(sqlite3_stmt *statement, int place, const struct buffer *buffer)
{
    return sqlite3_bind_blob64(statement, place, buffer->bytes, buffer->length, SQLITE_STATIC);
}

// The order is that of DEAL_COLUMNS. `place` is left at the last one that is bound.
static int bind_deal(sqlite3_stmt *statement, int *place, const struct deal *deal, bool is_whole)
{
    sqlite3_bind_int(statement, (*place)++, deal->rows);
    sqlite3_bind_int(statement, (*place)++, deal->cols);
    int status = sqlite3_bind_int(statement, *place, deal->series);
    if (!is_whole)
        return status;
    sqlite3_bind_int(statement, ++*place, deal->shuffle);
    return sqlite3_bind_text(statement, ++*place, deal->seed, -1, SQLITE_STATIC);
}

sqlite3_stmt *database_query(struct database *database, const char *sql, const char *types, ...)
{
    sqlite3_stmt *statement = database->has_failed ? NULL : prepare(database, sql);
    va_list values;
    va_start(values, types);
    for (int place = 1; statement && *types; types++, place++) {
        int status = SQLITE_MISUSE;
        if (*types == 'i')
            status = sqlite3_bind_int64(statement, place, va_arg(values, int64_t));
        else if (*types == 'd')
            status = sqlite3_bind_int(statement, place, va_arg(values, int));
        else if (*types == 't')
            status = sqlite3_bind_text(statement, place, va_arg(values, char *), -1, SQLITE_STATIC);
        else if (*types == 'b')
            status = bind_buffer(statement, place, va_arg(values, struct buffer *));
        else if (*types == 'S' || *types == 'D')
            status = bind_deal(statement, &place, va_arg(values, struct deal *), *types == 'D');
        database_check(database, status);
    }
    va_end(values);
    return database->has_failed ? NULL : statement;
}

bool database_next(struct database *database, sqlite3_stmt *rows)
{
    if (database->has_failed)
        return false;
    int status = sqlite3_step(rows);
    return database_check(database, status) && status == SQLITE_ROW;
}

int64_t database_value(struct database *database, sqlite3_stmt *statement)
{
    if (!database_next(database, statement))
        return 0;
    int64_t value = sqlite3_column_int64(statement, 0);
    while (database_next(database, statement))
        continue;
    return value;
}

int database_changed_rows(const struct database *database)
{
    return database->has_failed ? 0 : sqlite3_changes(database->connection);
}

const char *database_text(sqlite3_stmt *row, int column)
{
    const unsigned char *text = sqlite3_column_text(row, column);
    return text ? (const char *)text : "";
}

struct varint_reader database_blob(sqlite3_stmt *row, int column)
{
    const char *bytes =
        sqlite3_column_blob(row, column); // SQLite's manual asks for this call first.
    return (struct varint_reader){bytes, (size_t)sqlite3_column_bytes(row, column)};
}

void database_copy_text(sqlite3_stmt *row, int column, char *text, size_t size)
{
    snprintf(text, size, "%s", database_text(row, column));
    label_scrub(text, false);
}

const char *database_keep_text(sqlite3_stmt *row, int column, struct arena *arena)
{
    size_t size = strlen(database_text(row, column)) + 1;
    char *text = arena_take(arena, size);
    database_copy_text(row, column, text, size);
    return text;
}
