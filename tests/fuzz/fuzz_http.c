// HTTP: each answer is well formed and copies nothing from the request, however the bytes arrive.
#include "server/http/site.h"
#include "tests/fuzz/fuzz.h"

#define MARK "~~" // in no answer's head, but in the seeds and the dictionary

static const struct site site = {.origins = "https://games.example", .game_port = DEFAULT_PORT};

static void check_answer(struct buffer *answer, bool is_for_head_alone)
{
    const char *text = buffer_text(answer);
    const char *end = strstr(text, "\r\n\r\n");
    assert(end && strncmp(text, "HTTP/1.1 ", 9) == 0);
    char *head = fuzz_text(text, (size_t)(end - text));
    assert(!strstr(head, MARK));

    size_t body = answer->length - strlen(head) - 4;
    long status = strtol(text + 9, NULL, 10);
    const char *length = strstr(head, "Content-Length: ");
    if (is_for_head_alone || status == 101 || status == 304)
        assert(body == 0);
    else
        assert(length && body == strtoul(strchr(length, ' '), NULL, 10));
    assert(status < 400 || (strstr(head, "Connection: close") && !strstr(end, MARK)));
    free(head);
}

static bool answer(const struct request_head *head, struct buffer *log)
{
    struct buffer out = {0};
    enum site_outcome outcome = site_answer(&site, head, &out);
    if (outcome == SITE_UPGRADE) {
        assert(out.length == 0 && strcmp(head->path, "/ws") == 0 && !head->has_body);
        site_accept_upgrade(head, &out);
    }
    check_answer(&out, strcmp(head->method, "HEAD") == 0);
    buffer_printf(log, "%s %s: %.12s\n", head->method, head->path, out.bytes);
    for (size_t i = 0; i < HEADER_COUNT; i++)
        buffer_printf(log, "%s\n", head->headers[i]);
    buffer_free(&out);
    return outcome == SITE_KEEP_OPEN;
}

// Returns how many bytes the request took, or 0 if no other can follow it.
static size_t serve(const char *bytes, size_t size, struct rng *cuts, struct buffer *log)
{
    struct head_reader *reader = head_reader_create();
    struct request_head head;
    enum head_status status = HEAD_INCOMPLETE;
    size_t at = 0;
    for (size_t used = 0; at < size && status == HEAD_INCOMPLETE; at += used) {
        size_t piece = fuzz_piece(cuts, size - at);
        status = head_reader_read(reader, bytes + at, piece, &used, &head);
        assert(status == HEAD_INCOMPLETE ? used == piece : used <= piece);
    }
    assert(at <= HTTP_MAX_HEAD_BYTES);
    bool goes_on = status == HEAD_COMPLETE && answer(&head, log);
    head_reader_destroy(reader);
    return goes_on ? at : 0;
}

static struct buffer serve_all(const char *bytes, size_t size, struct rng *cuts)
{
    struct buffer log = {0};
    for (size_t at = 0, used = 1; used > 0; at += used)
        used = serve(bytes + at, size - at, cuts, &log);
    return log;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer whole = serve_all((const char *)data, size, NULL);
    struct buffer pieces = serve_all((const char *)data, size, &(struct rng){size});
    check_same(&whole, &pieces);
    return 0;
}
