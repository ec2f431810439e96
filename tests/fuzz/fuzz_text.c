// Text commands: each means something that JSON can say too, or is refused in words.
#include "protocol/line.h"
#include "protocol/text/text.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *bytes = (const char *)data;
    if (line_classify(&bytes, &size) != LINE_TEXT)
        return 0;

    struct arena arena = {0};
    struct request request;
    struct problem problem;
    if (!text_decode_request(bytes, size, &arena, &request, &problem))
        check_problem(&problem);
    else if (request.type != REQUEST_MOVE || request.as.move.typed_tiles.count == 0)
        check_request(&request);
    arena_free(&arena);
    return 0;
}
