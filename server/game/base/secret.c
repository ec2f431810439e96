#include "server/game/base/secret.h"

#include <string.h>

// The alphabet's size divides 256, so every character is equally likely.
static void draw(struct runtime *runtime, const char *alphabet, char *text, size_t length)
{
    size_t size = strlen(alphabet);
    runtime->effects.random(runtime->effects.context, text, length);
    for (size_t i = 0; i < length; i++)
        text[i] = alphabet[(unsigned char)text[i] % size];
    text[length] = '\0';
}

void secret_hex(struct runtime *runtime, char *text, size_t length)
{
    draw(runtime, "0123456789abcdef", text, length);
}

void secret_code(struct runtime *runtime, char *text, size_t length)
{
    draw(runtime, "23456789abcdefghijkmnpqrstuvwxyz", text, length);
}
