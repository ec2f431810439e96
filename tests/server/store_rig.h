// Two machines' databases in memory, for the store's tests. Players are known by number.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "server/game/records/store_task.h"
#include "server/store/database.h"

#define NOW INT64_C(1800000000000)
#define TODAY "2027-01-15"

extern const struct deal pizza;
extern struct database here;
extern struct database there;
extern struct store_task answer; // It holds the latest answer.
// These are the steps of SQLite's own machine in all queries, which are the same on every run.
extern int steps_taken;

int open_databases(void **state);
int close_databases(void **state);
#define TEST(name) cmocka_unit_test_setup_teardown(name, open_databases, close_databases)

struct digest key(int player);
// A ranked solve of a chosen seed. No two are made at the same `unix_ms`.
struct result solve(int player, int64_t unix_ms, int64_t moves, int64_t elapsed_ms);

void write_task(struct database *database, struct store_task *task);
void erase(struct database *database, int player, int64_t unix_ms);
int64_t value_of(struct database *database, const char *sql);
// Copies the changes, but not the results.
void share(struct database *from, struct database *to);

// These work on `here`.
struct save_task save(struct result result, int64_t dealt_unix_ms);
void copy(const struct result *result);
void prune(int64_t before_unix_ms);
const struct store_task *ask(int asker, struct store_task question);
const struct top_task *top(int asker, struct top_task question);

const struct top_entry *first_of(struct list entries);
