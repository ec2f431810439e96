#include "server/store/backup.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/buffer.h"
#include "server/store/database.h"

enum {
    LOCK_WAIT_MS = 10000
};

// SQLite would take a relative path that begins with "file:" for a URI.
static char *plain_path(const char *path, const char *ending)
{
    struct buffer text = {0};
    buffer_printf(&text, "%s%s%s", *path == '/' ? "" : "./", path, ending);
    return text.bytes;
}

static bool copy_records(const char *folder, const char *target)
{
    char *path = plain_path(folder, "/records.db");
    struct database database = {0};
    database_check(&database,
                   sqlite3_open_v2(path, &database.connection, SQLITE_OPEN_READONLY, NULL));
    sqlite3_busy_timeout(database.connection, LOCK_WAIT_MS);
    DATABASE_RUN(&database, "VACUUM INTO ?", "t", target);
    bool is_copied = database_end(&database);
    if (!is_copied)
        fprintf(stderr, "slidepuzzled: cannot back up %s: %s.\n", path, database.error);
    database_close(&database);
    free(path);
    return is_copied;
}

static bool refuse(const char *file, int error)
{
    fprintf(stderr, "slidepuzzled: cannot write %s: %s.\n", file,
            error == EEXIST ? "it exists, and a backup never replaces a file" : strerror(error));
    return false;
}

// The name is claimed first, in case another file has taken it during the copy.
static bool put_in_place(const char *partial, const char *file)
{
    int claimed = open(file, O_WRONLY | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);
    if (claimed < 0)
        return false;
    close(claimed);
    return rename(partial, file) == 0;
}

// The copy gets its name only when it is whole, so that half a backup is never taken for one.
bool backup_write(const char *folder, const char *file)
{
    if (lstat(file, &(struct stat){0}) == 0)
        return refuse(file, EEXIST);
    char *partial = plain_path(file, ".partial-XXXXXX");
    int descriptor = mkstemp(partial); // Only its owner may read it.
    bool is_done = descriptor >= 0 ? copy_records(folder, partial) : refuse(file, errno);
    if (is_done && (fsync(descriptor) != 0 || !put_in_place(partial, file)))
        is_done = refuse(file, errno);
    if (descriptor >= 0)
        close(descriptor);
    if (descriptor >= 0 && !is_done)
        unlink(partial);
    free(partial);
    return is_done;
}
