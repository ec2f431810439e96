#include "client/line_mode/line_mode.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/io/link.h"
#include "client/io/profile.h"
#include "client/io/streams.h"
#include "protocol/json/json.h"
#include "protocol/line.h"
#include "protocol/messages/label.h"
#include "protocol/text/text.h"

enum {
    WATCHED_LINE_MAX_BYTES = 1024
};

struct line_mode {
    uv_loop_t *loop;
    const struct settings *settings;
    struct profile profile;
    struct link link;
    struct input input;
    struct arena arena;
    struct buffer printed;
    struct buffer typed; // the start of the line that the user is on
    bool has_opened;     // the replies to our own requests are all in
    bool has_set_up;
    bool has_asked_for_bot; // or has a ghost
    char player[NAME_MAX_BYTES + 1];
    bool spoke_json; // the user did, and so wants JSON left as it is
    bool has_quit;   // so the end of the link is no failure
    int status;
};

static void stop(struct line_mode *client, const char *failure)
{
    if (failure) {
        fprintf(stderr, "slidepuzzle: %s\n", failure);
        client->status = EXIT_FAILURE;
    }
    link_abandon(&client->link);
    loop_close_handles(client->loop);
}

// The id marks the reply that we wait for before the user's lines go out.
static void send_marked(struct line_mode *client, struct request request)
{
    request.id.number.given = true;
    link_send_request(&client->link, request);
}

static void remember(struct line_mode *client, const char *key, const char *name)
{
    struct problem problem;
    if (!profile_save(&client->profile, key, name, &problem))
        fprintf(stderr, "slidepuzzle: %s\n", problem.message);
}

// Replies in text mode are only words, so we watch the requests for a farewell or a new key.
static void end_typed_line(struct line_mode *client)
{
    size_t length = client->typed.length;
    const char *line = buffer_text(&client->typed);
    struct request request;
    struct problem problem;
    arena_reset(&client->arena);
    enum line_kind kind =
        length < WATCHED_LINE_MAX_BYTES ? line_classify(&line, &length) : LINE_BLANK;
    bool is_request = (kind == LINE_TEXT &&
                       text_decode_request(line, length, &client->arena, &request, &problem)) ||
                      (kind == LINE_JSON &&
                       json_decode_request(line, length, &client->arena, &request, &problem));
    if (is_request && kind == LINE_TEXT && request.type == REQUEST_QUIT)
        client->has_quit = true;
    if (is_request && request.type == REQUEST_HELLO && !client->has_quit)
        remember(client, request.as.hello.key, request.as.hello.name);
    client->typed.length = 0;
}

// Our own quit is JSON, so its `bye` proves that every line before it was answered.
static void end_input(struct line_mode *client)
{
    if (client->typed.length > 0)
        link_send(&client->link, "\n", 1);
    end_typed_line(client);
    if (!client->has_quit)
        link_send_request(&client->link, (struct request){REQUEST_QUIT});
    link_finish(&client->link);
}

static void on_input(struct input *input, const char *bytes, size_t length)
{
    struct line_mode *client = CONTAINER_OF(input, struct line_mode, input);
    if (length == 0) {
        end_input(client);
        return;
    }
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == '\n' || bytes[i] == '\r')
            end_typed_line(client);
        else if (client->typed.length < WATCHED_LINE_MAX_BYTES)
            buffer_add_char(&client->typed, bytes[i]);
    }
    client->spoke_json = client->spoke_json || memchr(bytes, '{', length);
    link_send(&client->link, bytes, length);
    if (link_is_busy(&client->link))
        input_pause(input);
}

static void on_sent(struct link *link)
{
    struct line_mode *client = CONTAINER_OF(link, struct line_mode, link);
    if (client->has_opened && !link_is_busy(link))
        input_resume(&client->input);
}

static void on_open(struct link *link)
{
    struct line_mode *client = CONTAINER_OF(link, struct line_mode, link);
    const struct settings *settings = client->settings;
    client->input.on_bytes = on_input;
    input_open(&client->input, client->loop);
    const struct profile *profile = &client->profile;
    struct hello_request hello = {.name = *profile->name ? profile->name : NULL,
                                  .key = *profile->key ? profile->key : NULL};
    link_send_request(link, (struct request){REQUEST_HELLO, .as.hello = hello});
    if (settings->has_kept_solve)
        send_marked(client, settings->kept_solve);
    else
        send_marked(client, settings_want_room(settings) ? settings->join : settings->deal);
}

static void follow_opening(struct line_mode *client, const struct response *response)
{
    if (response->type == RESPONSE_WELCOME || response->type == RESPONSE_HELLO)
        snprintf(client->player, sizeof client->player, "%s",
                 response->type == RESPONSE_HELLO ? response->as.hello.player
                                                  : response->as.welcome.player);
    if (!response->id.number.given)
        return;

    struct request setup = {REQUEST_SETUP};
    const char *host = response->type == RESPONSE_ROOM ? response->as.room.host : NULL;
    if (!client->has_set_up && host && strcmp(host, client->player) == 0 &&
        settings_room_setup(client->settings, &setup.as.setup)) {
        client->has_set_up = true;
        send_marked(client, setup);
    } else if (!client->has_asked_for_bot && host &&
               (client->settings->has_bot || client->settings->has_kept_solve)) {
        client->has_set_up = client->has_asked_for_bot = true;
        if (client->settings->has_bot)
            link_send_request(&client->link, client->settings->bot);
        send_marked(client, (struct request){REQUEST_READY});
    } else {
        client->has_opened = true;
        input_resume(&client->input);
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

static void print(struct line_mode *client)
{
    if (output_write(client->printed.bytes, client->printed.length))
        return;
    struct problem problem;
    problem_set(&problem, ERROR_BUSY, "Cannot write the output: %s.", strerror(errno));
    stop(client, errno == EPIPE ? NULL : problem.message); // `| head` is no failure
}

// Our own requests are JSON, so the server answers them in JSON, which we turn into text.
static void on_line(struct link *link, char *line, size_t length)
{
    struct line_mode *client = CONTAINER_OF(link, struct line_mode, link);
    struct response response;
    struct problem problem;
    arena_reset(&client->arena);
    bool is_json =
        *line == '{' && json_decode_response(line, length, &client->arena, &response, &problem);
    if (is_json && response.type == RESPONSE_BYE)
        client->has_quit = strcmp(response.as.bye.reason, bye_terms[BYE_QUIT].word) == 0;

    if (is_json && response.type == RESPONSE_HELLO && !client->has_opened) {
        remember(client, response.as.hello.key, NULL);
        response.as.hello.key = NULL; // output gets shared
    }

    client->printed.length = 0;
    if (is_json && !(client->has_opened && client->spoke_json))
        text_encode_response(&response, &client->printed);
    else
        add_scrubbed(&client->printed, line, length);
    if (is_json && !client->has_opened)
        follow_opening(client, &response);
    print(client);
}

static void on_end(struct link *link, const char *reason)
{
    struct line_mode *client = CONTAINER_OF(link, struct line_mode, link);
    stop(client, client->has_quit ? NULL : reason);
}

int line_mode_run(uv_loop_t *loop, const struct settings *settings)
{
    static const struct link_events events = {on_open, on_line, on_sent, on_end};
    struct line_mode client = {
        .loop = loop,
        .settings = settings,
        .profile = profile_load(settings->address, settings->port, settings->hello.as.hello.name)};
    link_connect(&client.link, loop, settings->address, settings->port, &events);
    uv_run(loop, UV_RUN_DEFAULT);

    link_free(&client.link);
    arena_free(&client.arena);
    buffer_free(&client.printed);
    buffer_free(&client.typed);
    return client.status;
}
