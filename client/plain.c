#include "client/plain.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/contact.h"
#include "client/link.h"
#include "client/profile_file.h"
#include "client/streams.h"
#include "protocol/json/json.h"
#include "protocol/line.h"
#include "protocol/messages/label.h"
#include "protocol/text/text.h"

enum {
    WATCHED_LINE_MAX_BYTES = 1024
};

struct plain {
    uv_loop_t *loop;
    const struct options *options;
    struct profile profile;
    struct link link;
    struct input input;
    struct arena arena;
    struct buffer printed;
    struct buffer typed; // the start of the line that the user is on
    bool is_seated;      // the replies to our own requests are all in
    bool has_set_up;
    bool has_asked_for_bot; // or has a ghost
    char player[NAME_MAX_BYTES + 1];
    bool spoke_json; // the user did, and so wants JSON left as it is
    bool has_quit;   // so the end of the link is no failure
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

static void send_request(struct plain *plain, struct request request)
{
    struct buffer line = {0};
    request_write(&request, &line);
    link_send(&plain->link, line.bytes, line.length);
    buffer_free(&line);
}

// The id marks the reply that we wait for before the user's lines go out.
static void send_marked(struct plain *plain, struct request request)
{
    request.id.number.given = true;
    send_request(plain, request);
}

static void remember(struct plain *plain, const char *key, const char *name)
{
    struct problem problem;
    profile_update(&plain->profile, key, name);
    if (!profile_save(&plain->profile, plain->options, &problem))
        fprintf(stderr, "slidepuzzle: %s\n", problem.message);
}

// Replies in text mode are only words, so we watch the requests for a farewell or a new key.
static void end_typed_line(struct plain *plain)
{
    size_t length = plain->typed.length;
    const char *line = buffer_text(&plain->typed);
    struct request request;
    struct problem problem;
    arena_reset(&plain->arena);
    enum line_kind kind =
        length < WATCHED_LINE_MAX_BYTES ? line_classify(&line, &length) : LINE_BLANK;
    bool is_request =
        (kind == LINE_TEXT &&
         text_decode_request(line, length, &plain->arena, &request, &problem)) ||
        (kind == LINE_JSON && json_decode_request(line, length, &plain->arena, &request, &problem));
    if (is_request && kind == LINE_TEXT && request.type == REQUEST_QUIT)
        plain->has_quit = true;
    if (is_request && request.type == REQUEST_HELLO && !plain->has_quit)
        remember(plain, request.as.hello.key, request.as.hello.name);
    plain->typed.length = 0;
}

// Our own quit is JSON, so its `bye` proves that every line before it was answered.
static void end_input(struct plain *plain)
{
    if (plain->typed.length > 0)
        link_send(&plain->link, "\n", 1);
    end_typed_line(plain);
    if (!plain->has_quit)
        send_request(plain, (struct request){REQUEST_QUIT});
    link_finish(&plain->link);
}

static void on_input(struct input *input, const char *bytes, size_t length)
{
    struct plain *plain = CONTAINER_OF(input, struct plain, input);
    if (length == 0) {
        end_input(plain);
        return;
    }
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == '\n' || bytes[i] == '\r')
            end_typed_line(plain);
        else if (plain->typed.length < WATCHED_LINE_MAX_BYTES)
            buffer_add_char(&plain->typed, bytes[i]);
    }
    plain->spoke_json = plain->spoke_json || memchr(bytes, '{', length);
    link_send(&plain->link, bytes, length);
    if (link_is_busy(&plain->link))
        input_pause(input);
}

static void on_sent(struct link *link)
{
    struct plain *plain = CONTAINER_OF(link, struct plain, link);
    if (plain->is_seated && !link_is_busy(link))
        input_resume(&plain->input);
}

static void on_open(struct link *link)
{
    struct plain *plain = CONTAINER_OF(link, struct plain, link);
    const struct options *options = plain->options;
    plain->input.on_bytes = on_input;
    input_open(&plain->input, plain->loop);
    send_request(plain, profile_hello(&plain->profile));
    if (options->has_errand)
        send_marked(plain, options->errand);
    else
        send_marked(plain, options_want_room(options) ? options->join : options->deal);
}

static void follow_opening(struct plain *plain, const struct response *response)
{
    if (response->type == RESPONSE_WELCOME || response->type == RESPONSE_HELLO)
        snprintf(plain->player, sizeof plain->player, "%s",
                 response->type == RESPONSE_HELLO ? response->as.hello.player
                                                  : response->as.welcome.player);
    if (!response->id.number.given)
        return;

    struct request setup = {REQUEST_SETUP};
    const char *host = response->type == RESPONSE_ROOM ? response->as.room.host : NULL;
    if (!plain->has_set_up && host && strcmp(host, plain->player) == 0 &&
        options_setup(plain->options, &setup.as.setup)) {
        plain->has_set_up = true;
        send_marked(plain, setup);
    } else if (!plain->has_asked_for_bot && host &&
               (plain->options->has_bot || plain->options->has_errand)) {
        plain->has_set_up = plain->has_asked_for_bot = true;
        if (plain->options->has_bot)
            send_request(plain, plain->options->bot);
        send_marked(plain, (struct request){REQUEST_READY});
    } else {
        plain->is_seated = true;
        input_resume(&plain->input);
    }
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
    if (is_json && response.type == RESPONSE_BYE)
        plain->has_quit = strcmp(response.as.bye.reason, bye_terms[BYE_QUIT].word) == 0;

    if (is_json && response.type == RESPONSE_HELLO && !plain->is_seated) {
        remember(plain, response.as.hello.key, NULL);
        response.as.hello.key = NULL; // output gets shared
    }

    plain->printed.length = 0;
    if (is_json && !(plain->is_seated && plain->spoke_json))
        text_encode_response(&response, &plain->printed);
    else
        add_scrubbed(&plain->printed, line, length);
    if (is_json && !plain->is_seated)
        follow_opening(plain, &response);
    print(plain);
}

static void on_end(struct link *link, const char *reason)
{
    struct plain *plain = CONTAINER_OF(link, struct plain, link);
    stop(plain, plain->has_quit ? NULL : reason);
}

int plain_run(uv_loop_t *loop, const struct options *options)
{
    static const struct link_events events = {on_open, on_line, on_sent, on_end};
    struct plain plain = {.loop = loop, .options = options, .profile = profile_load(options)};
    link_connect(&plain.link, loop, options->host, options->port, &events);
    uv_run(loop, UV_RUN_DEFAULT);

    link_free(&plain.link);
    arena_free(&plain.arena);
    buffer_free(&plain.printed);
    buffer_free(&plain.typed);
    return plain.status;
}
