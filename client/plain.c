#include "client/plain.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/game.h"
#include "client/link.h"
#include "client/streams.h"
#include "protocol/json.h"
#include "protocol/label.h"
#include "protocol/text.h"

struct plain {
    uv_loop_t *loop;
    const struct options *options;
    struct link link;
    struct input input;
    struct arena arena;
    struct buffer printed;
    bool dealt;        // the replies to our own requests are all in
    bool spoke_json;   // the user did, and so wants JSON left as it is
    bool said_goodbye; // the latest line was the farewell that the user asked for
    int status;
};

static void stop(struct plain *plain, const char *failure)
{
    if (failure) {
        fprintf(stderr, "slidepuzzle: %s\n", failure);
        plain->status = EXIT_FAILURE;
    }
    link_abandon(&plain->link);
    loop_close_handles(plain->loop);
}

static void on_input(struct input *input, const char *bytes, size_t length)
{
    struct plain *plain = CONTAINER_OF(input, struct plain, input);
    if (length == 0) {
        link_finish(&plain->link);
        return;
    }
    plain->spoke_json = plain->spoke_json || memchr(bytes, '{', length);
    link_send(&plain->link, bytes, length);
    if (link_is_busy(&plain->link))
        input_pause(input);
}

static void on_sent(struct link *link)
{
    struct plain *plain = CONTAINER_OF(link, struct plain, link);
    if (!link_is_busy(link))
        input_resume(&plain->input);
}

static void on_open(struct link *link)
{
    struct plain *plain = CONTAINER_OF(link, struct plain, link);
    struct buffer opening = {0};
    if (plain->options->hello.as.hello.name)
        request_write(&plain->options->hello, &opening);
    struct request deal = plain->options->deal;
    deal.id.number.given = true; // marks the last reply that is ours
    request_write(&deal, &opening);

    plain->input.on_bytes = on_input;
    input_open(&plain->input, plain->loop);
    link_send(link, opening.bytes, opening.length);
    buffer_free(&opening);
}

static bool is_asked_farewell(const char *message)
{
    return strcmp(message, bye_terms[BYE_QUIT].meaning) == 0 ||
           strcmp(message, bye_terms[BYE_END_OF_INPUT].meaning) == 0;
}

static void add_scrubbed(struct buffer *out, char *line, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (line[i] == '\0')
            line[i] = '?';
    label_scrub(line, false);
    buffer_add(out, line, length);
    buffer_add_char(out, '\n');
}

static void print(struct plain *plain)
{
    if (output_write(plain->printed.bytes, plain->printed.length))
        return;
    struct problem problem;
    problem_set(&problem, ERROR_BUSY, "Cannot write the output: %s.", strerror(errno));
    stop(plain, errno == EPIPE ? NULL : problem.message); // `| head` is no failure
}

// Our own requests are JSON, so the server answers them in JSON, which we turn into text.
static void on_line(struct link *link, char *line, size_t length)
{
    struct plain *plain = CONTAINER_OF(link, struct plain, link);
    struct response response;
    struct problem problem;
    arena_reset(&plain->arena);
    bool is_json =
        *line == '{' && json_decode_response(line, length, &plain->arena, &response, &problem);
    bool is_bye = is_json && response.type == RESPONSE_BYE;
    plain->said_goodbye = is_asked_farewell(is_bye ? response.as.bye.message : line);

    plain->printed.length = 0;
    if (is_json && !(plain->dealt && plain->spoke_json))
        text_encode_response(&response, &plain->printed);
    else
        add_scrubbed(&plain->printed, line, length);
    plain->dealt = plain->dealt || (is_json && response.id.number.given);
    print(plain);
}

static void on_end(struct link *link, const char *reason)
{
    struct plain *plain = CONTAINER_OF(link, struct plain, link);
    stop(plain, plain->said_goodbye ? NULL : reason);
}

int plain_run(uv_loop_t *loop, const struct options *options)
{
    static const struct link_events events = {on_open, on_line, on_sent, on_end};
    struct plain plain = {.loop = loop, .options = options};
    link_connect(&plain.link, loop, options->host, options->port, &events);
    uv_run(loop, UV_RUN_DEFAULT);

    link_free(&plain.link);
    arena_free(&plain.arena);
    buffer_free(&plain.printed);
    return plain.status;
}
