#include "server/game/secret.h"

#include "server/game/world.h"

// The alphabet's size divides 256, so every character is equally likely.
static void draw(struct hub *hub, const char *alphabet, char *text, size_t length)
{
    size_t size = strlen(alphabet);
    hub->host.random(hub->host.context, text, length);
    for (size_t i = 0; i < length; i++)
        text[i] = alphabet[(unsigned char)text[i] % size];
    text[length] = '\0';
}

void secret_hex(struct hub *hub, char *text, size_t length)
{
    draw(hub, "0123456789abcdef", text, length);
}

void secret_code(struct hub *hub, char *text, size_t length)
{
    draw(hub, "23456789abcdefghijkmnpqrstuvwxyz", text, length);
}
