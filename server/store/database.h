// One SQLite connection, with its statements prepared once.
//
// The first error sticks, and makes every later call do nothing. So a run of statements reads
// straight through, and is checked once by database_end().
#pragma once

#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

#include "common/arena.h"
#include "common/varint.h"

enum {
    DATABASE_MAX_STATEMENTS = 256
};

struct database {
    sqlite3 *connection;
    struct {
        const char *sql;
        sqlite3_stmt *statement;
    } prepared[DATABASE_MAX_STATEMENTS];
    bool is_unchecked;        // The file was too large to be checked before the start.
    const char *why_readonly; // While this is not NULL, every write fails with it.
    bool has_failed;
    char error[200]; // what began the latest failure
};

// The database needs database_close() even if this fails.
bool database_open(struct database *database, const char *path, int lock_wait_ms);
void database_close(struct database *database);

// Always false.
bool database_fail(struct database *database, const char *format, ...) PRINTF_LIKE(2, 3);
// Fails, and is false, if `status` is one of SQLite's errors.
bool database_check(struct database *database, int status);

void database_begin_write(struct database *database);
// Commits or rolls back what was begun, ends every read, and clears the failure. True if none.
bool database_end(struct database *database);

// Any number of statements, not kept.
void database_script(struct database *database, const char *sql);

// `sql` is a constant: its address names its statement. `types` has a letter for each parameter:
// i an int64_t, d an int, t a string, and b a struct buffer by pointer. S and D take a struct deal
// by pointer, and fill several parameters (see deals.h). What is pointed to is borrowed until the
// statement is next used. Returns NULL after an error.
sqlite3_stmt *database_query(struct database *database, const char *sql, const char *types, ...);
// For a statement whose text is built while the program runs: `sql` then stands for `text`.
bool database_is_prepared(struct database *database, const char *sql);
void database_prepare_as(struct database *database, const char *sql, const char *text);

// False after the last row, or an error.
bool database_next(struct database *database, sqlite3_stmt *rows);

// Runs a statement to its end, and returns its first value, or 0 if it has no rows.
int64_t database_value(struct database *database, sqlite3_stmt *statement);
#define DATABASE_RUN(database, ...) database_value(database, database_query(database, __VA_ARGS__))

// How many rows the latest write changed, or 0 after an error.
int database_changed_rows(const struct database *database);

// "" for NULL. Valid until the next row.
const char *database_text(sqlite3_stmt *row, int column);
struct varint_reader database_blob(sqlite3_stmt *row, int column);
// Anyone with the file may have edited it, so these two make its text safe to print.
void database_copy_text(sqlite3_stmt *row, int column, char *text, size_t size);
const char *database_keep_text(sqlite3_stmt *row, int column, struct arena *arena);
