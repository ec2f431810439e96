#include "client/profile.h"

#include <stdio.h>

#include "common/ascii.h"
#include "protocol/messages/message_builder.h"

void profile_update(struct profile *profile, const char *key, const char *name)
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

void profile_parse(struct profile *profile, const char *text)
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

struct request profile_hello(const struct profile *profile)
{
    return (struct request){REQUEST_HELLO,
                            .as.hello = {.name = *profile->name ? profile->name : NULL,
                                         .key = *profile->key ? profile->key : NULL}};
}
