// The file is the tables and then their hash.
#include "server/work/table_cache.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/os/folders.h"
#include "common/rng.h"
#include "server/os/log.h"

static bool load(const char *path, uint8_t *tables, size_t size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    uint64_t hash = 0;
    bool is_whole = fread(tables, size, 1, file) == 1 && fread(&hash, sizeof hash, 1, file) == 1 &&
                    hash == rng_hash(tables, size);
    fclose(file);
    if (!is_whole)
        log_line(LOG_WARNING, "%s is damaged, and will be built again", path);
    return is_whole;
}

// By way of another name, so that a second server never reads half a file. Two that write at once
// write the same bytes, and the hash catches the rest.
static void store(const char *path, const uint8_t *tables, size_t size)
{
    struct buffer draft = {0};
    buffer_printf(&draft, "%s.new", path);
    uint64_t hash = rng_hash(tables, size);

    FILE *file = fopen(buffer_text(&draft), "wb");
    bool is_stored =
        file && fwrite(tables, size, 1, file) == 1 && fwrite(&hash, sizeof hash, 1, file) == 1;
    is_stored = file && fclose(file) == 0 && is_stored && rename(buffer_text(&draft), path) == 0;
    if (!is_stored) {
        log_line(LOG_WARNING, "the solver's tables cannot be kept in %s: %s", path,
                 strerror(errno));
        unlink(buffer_text(&draft));
    }
    buffer_free(&draft);
}

uint8_t *table_cache_get(const char *folder, struct solver_watch watch)
{
    size_t size = solver_tables_size();
    uint8_t *tables = memory_resize(NULL, size);
    struct buffer path = {0};
    if (folder)
        buffer_printf(&path, "%s/tables-%d", folder, SOLVER_TABLES_VERSION);

    if (folder && load(buffer_text(&path), tables, size)) {
        log_line(LOG_INFO, "the solver's tables are loaded");
    } else if (solver_tables_build(tables, watch)) {
        if (folder) {
            folder_make(folder);
            store(buffer_text(&path), tables, size);
        }
        log_line(LOG_INFO, "the solver's tables are built");
    } else {
        free(tables);
        tables = NULL;
    }
    buffer_free(&path);
    return tables;
}
