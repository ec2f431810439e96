// Takes the place of this folder when SQLite or nettle is missing.
#include <stdio.h>
#include <stdlib.h>

#include "server/os/log.h"
#include "server/store/backup.h"
#include "server/store/store.h"

#define EXPLANATION "this build keeps no records: that needs SQLite and nettle"

struct store *store_open(struct store_settings settings)
{
    if (!settings.is_in_memory)
        log_line(settings.folder ? LOG_WARNING : LOG_INFO, EXPLANATION);
    return memory_zeroed(1);
}

struct store_runner store_runner(struct store *store)
{
    (void)store;
    return (struct store_runner){0};
}

void store_start_chore(struct store *store, struct chore *chore)
{
    (void)store;
    (void)chore;
    abort();
}

bool backup_write(const char *folder, const char *file)
{
    (void)folder;
    (void)file;
    fputs("slidepuzzled: " EXPLANATION ".\n", stderr);
    return false;
}

bool store_remove_result(struct store *store, const char *id)
{
    (void)store;
    (void)id;
    fputs("slidepuzzled: " EXPLANATION ".\n", stderr);
    return false;
}

void store_serve(struct store *store, uv_loop_t *loop, struct hub *hub, bool reopens_rooms)
{
    (void)store;
    (void)loop;
    (void)hub;
    (void)reopens_rooms;
}

void store_close(struct store *store)
{
    free(store);
}
