// A result as the columns of a statement, as result_fields.c lists them. They come last among the
// statement's parameters, and last in its rows, so the statement's own keep fixed places.
#pragma once

#include "server/store/database.h"
#include "server/store/result_fields.h"

// Prepares `sql`, with the set's column names in place of "$columns" and as many question marks in
// place of "$values". Returns `sql`, to be given to database_query().
const char *columns_sql(struct database *database, enum column_set set, const char *sql);

// Binds the result, whose text is borrowed, and runs the statement. NULL is allowed.
void columns_insert(struct database *database, sqlite3_stmt *statement, enum column_set set,
                    const struct result *result);

// A damaged `start` or `history` is left NULL, and so is the `start` of a damaged deal. The caller
// needs result_free().
struct result columns_read(sqlite3_stmt *row, enum column_set set);
