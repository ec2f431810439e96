#include "common/problem.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void problem_set(struct problem *problem, enum error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    problem->code = code;
    vsnprintf(problem->message, sizeof problem->message, format, arguments);
    va_end(arguments);
}

struct excerpt excerpt_of_bytes(const char *bytes, size_t length)
{
    static const char ellipsis[] = "...";
    struct excerpt excerpt = {0};
    size_t room = sizeof excerpt.text - sizeof ellipsis;
    for (size_t i = 0; i < length && i < room; i++)
        excerpt.text[i] = (char)(bytes[i] >= ' ' && bytes[i] <= '~' ? bytes[i] : '?');
    if (length > room)
        memcpy(excerpt.text + room, ellipsis, sizeof ellipsis);
    return excerpt;
}

struct excerpt excerpt_of(const char *text)
{
    return excerpt_of_bytes(text, strlen(text));
}
