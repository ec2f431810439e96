// The hub: one fitting reply a request, messages that keep to the table, and nothing left behind.
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/script.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    script_play(data, size, NULL);
    return 0;
}
