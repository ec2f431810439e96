#include "client/profile_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/ascii.h"
#include "common/os/folders.h"

enum {
    FILE_MAX_BYTES = 4096
};

// False when there is no home.
static bool add_folder(struct buffer *path)
{
    char *state = folder_default("XDG_STATE_HOME", ".local/state");
    if (state)
        buffer_printf(path, "%s/keys/", state);
    free(state);
    return path->length > 0;
}

static void add_file_name(struct buffer *path, const struct options *options)
{
    for (const char *at = options->host; *at; at++) {
        if (strchr("abcdefghijklmnopqrstuvwxyz0123456789.-_:", ascii_lower(*at)))
            buffer_add_char(path, ascii_lower(*at));
        else
            buffer_printf(path, "%%%02x", (unsigned char)*at);
    }
    buffer_printf(path, "_%d", options->port);
}

// These return 0 or an errno. A file that is missing is as good as an empty one.
static int read_file(const char *path, struct buffer *text)
{
    int file = open(path, O_RDONLY);
    if (file < 0)
        return errno == ENOENT ? 0 : errno;
    ssize_t length = read(file, buffer_reserve(text, FILE_MAX_BYTES), FILE_MAX_BYTES);
    int error = length < 0 ? errno : 0;
    text->length += length > 0 ? (size_t)length : 0;
    close(file);
    return error;
}

static int write_and_close(int file, const char *first, const char *second)
{
    if (file < 0)
        return errno;
    int error = dprintf(file, "%s\n%s\n", first, second) < 0 || fsync(file) < 0 ? errno : 0;
    close(file);
    return error;
}

// A key cannot be recovered, so one that is about to be replaced is put aside.
static int keep_old_key(const char *path, const struct profile *profile)
{
    struct buffer text = {0};
    struct buffer aside = {0};
    struct profile old = {0};
    int error = read_file(path, &text);
    profile_parse(&old, buffer_text(&text));
    buffer_printf(&aside, "%s.old", path);
    if (text.length > 0 && strcmp(old.key, profile->key) != 0)
        error = write_and_close(
            open(buffer_text(&aside), O_WRONLY | O_APPEND | O_CREAT, S_IRUSR | S_IWUSR),
            ascii_trim(text.bytes), "");
    buffer_free(&text);
    buffer_free(&aside);
    return error;
}

static int replace_file(const char *path, const struct profile *profile)
{
    struct buffer draft = {0};
    buffer_printf(&draft, "%s.XXXXXX", path);
    buffer_text(&draft);
    int file = mkstemp(draft.bytes); // for this user alone
    int error = write_and_close(file, profile->key, profile->name);
    if (!error && rename(draft.bytes, path) < 0)
        error = errno;
    if (error && file >= 0)
        unlink(draft.bytes);
    buffer_free(&draft);
    return error;
}

struct profile profile_load(const struct options *options)
{
    struct profile profile = {0};
    struct buffer path = {0};
    struct buffer text = {0};
    if (add_folder(&path)) {
        add_file_name(&path, options);
        read_file(buffer_text(&path), &text);
    }
    profile_parse(&profile, buffer_text(&text));
    profile_update(&profile, NULL, options->hello.as.hello.name);
    buffer_free(&path);
    buffer_free(&text);
    return profile;
}

bool profile_save(struct profile *profile, const struct options *options, struct problem *problem)
{
    if (!profile->has_changed || !*profile->key)
        return true;
    profile->has_changed = false;

    struct buffer path = {0};
    int error = add_folder(&path) ? folder_make(buffer_text(&path)) : ENOENT;
    add_file_name(&path, options);
    if (!error)
        error = keep_old_key(buffer_text(&path), profile);
    if (!error)
        error = replace_file(buffer_text(&path), profile);
    if (error)
        problem_set(problem, ERROR_BUSY, "Your key is not kept for your next visit: %s: %s.",
                    buffer_text(&path), strerror(error));
    buffer_free(&path);
    return !error;
}
