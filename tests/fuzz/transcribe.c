// Prints what actor a hears in each script that is given, with a blank line after each.
#include <stdio.h>

#include "tests/fuzz/script.h"

int main(int count, char **scripts)
{
    for (int i = 1; i < count; i++) {
        struct buffer heard = {0};
        script_play((const uint8_t *)scripts[i], strlen(scripts[i]), &heard);
        printf("%s\n", buffer_text(&heard));
        buffer_free(&heard);
    }
    return 0;
}
