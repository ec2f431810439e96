#include "client/io/profile.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/ascii.h"
#include "common/os/folders.h"
#include "protocol/messages/message_builder.h"

enum {
    FILE_MAX_BYTES = 4096
};

static void profile_update(struct profile *profile, const char *key, const char *name)
{
    if (key && strcmp(key, profile->key) != 0) {
        snprintf(profile->key, sizeof profile->key, "%s", key);
        profile->has_changed = true;
    }
    if (name && strcmp(name, profile->name) != 0) {
        snprintf(profile->name, sizeof profile->name, "%s", name);
        profile->has_changed = true;
    }
}

static bool read_line(struct message_builder *hello, const char *field, const char **cursor)
{
    const char *line = ascii_skip_space(*cursor);
    size_t length = strcspn(line, "\r\n");
    *cursor = line + length;
    return builder_set_text(hello, field_find(hello->fields, field),
                            arena_copy_text(hello->arena, line, length));
}

// The key is on one line and the name on the next. What a server would refuse is left out.
static void profile_parse(struct profile *profile, const char *text)
{
    struct arena arena = {0};
    struct request hello;
    struct problem problem;
    struct message_builder builder =
        builder_for_request(&request_table[REQUEST_HELLO], &hello, &arena, &problem);
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    if (read_line(&builder, "key", &text))
        profile_update(profile, hello.as.hello.key, NULL);
    if (read_line(&builder, "name", &text))
        profile_update(profile, NULL, hello.as.hello.name);
    profile->has_changed = false;
    arena_free(&arena);
}

// False when there is no home.
static bool add_folder(struct buffer *path)
{
    char *state = folder_default("XDG_STATE_HOME", ".local/state");
    if (state)
        buffer_printf(path, "%s/keys/", state);
    free(state);
    return path->length > 0;
}

static void add_file_name(struct buffer *path, const struct profile *profile)
{
    for (const char *at = profile->address; *at; at++) {
        if (strchr("abcdefghijklmnopqrstuvwxyz0123456789.-_:", ascii_lower(*at)))
            buffer_add_char(path, ascii_lower(*at));
        else
            buffer_printf(path, "%%%02x", (unsigned char)*at);
    }
    buffer_printf(path, "_%d", profile->port);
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

struct profile profile_load(const char *address, int port, const char *name)
{
    struct profile profile = {.address = address, .port = port};
    struct buffer path = {0};
    struct buffer text = {0};
    if (add_folder(&path)) {
        add_file_name(&path, &profile);
        read_file(buffer_text(&path), &text);
    }
    profile_parse(&profile, buffer_text(&text));
    profile_update(&profile, NULL, name);
    buffer_free(&path);
    buffer_free(&text);
    return profile;
}

bool profile_save(struct profile *profile, const char *key, const char *name,
                  struct problem *problem)
{
    profile_update(profile, key, name);
    if (!profile->has_changed || !*profile->key)
        return true;
    profile->has_changed = false;

    struct buffer path = {0};
    int error = add_folder(&path) ? folder_make(buffer_text(&path)) : ENOENT;
    add_file_name(&path, profile);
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
