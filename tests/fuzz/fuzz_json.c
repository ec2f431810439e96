// The JSON check and requests: one is accepted and survives a round trip, or is refused in words.
#include "protocol/json/json_check.h"
#include "protocol/messages/label.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *bytes = (const char *)data;
    struct problem problem;
    enum json_verdict verdict = json_check(bytes, size, &problem);
    if (verdict == JSON_SOUND)
        assert(utf8_is_valid(bytes, size) && !memchr(bytes, '\0', size));
    else
        check_problem(&problem);

    struct arena arena = {0};
    struct request request;
    if (json_decode_request(bytes, size, &arena, &request, &problem)) {
        assert(verdict == JSON_SOUND);
        check_request(&request);
    } else {
        // cJSON takes whatever our check does, but for very long numbers.
        assert(verdict != JSON_SOUND || problem.code != ERROR_BAD_JSON || size > 63);
        check_problem(&problem);
        struct response error = response_error(&problem, request.id);
        check_response(&error);
    }
    arena_free(&arena);
    return 0;
}
