#include "client/line_mode/line_mode.h"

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
    WATCHED_LINE_MAX_BYTES = 1024 // a longer line is passed on without being looked at
};

// Before the user's lines go out, we send the requests that the flags stand for, one step at a
// time. Each value names the reply that we are waiting for.
enum opening {
    OPENING_FIRST_REPLY, // to the deal, the join, --replay or --ghost
    OPENING_SETUP,       // of a room that we host
    OPENING_READY,       // for a race with a bot or a ghost
    OPENING_DONE,
};

struct line_mode {
    const struct settings *settings;
    struct profile profile;
    struct link link;
    struct input input;
    struct arena arena;
    struct buffer typed; // the start of the line that the user is on
    char player[NAME_MAX_BYTES + 1];
    enum opening opening;
    bool has_typed_json; // so replies in JSON are printed as they are
    bool has_quit;       // so the end of the link is no failure
};

static void remember(struct line_mode *client, const char *key, const char *name)
{
    struct problem problem;
    if (!profile_save(&client->profile, key, name, &problem))
        fprintf(stderr, "slidepuzzle: %s\n", problem.message);
}

// Replies in text mode have no fields to read, so we watch what is typed for a quit or a new key.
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

// Replies come in order, so the `bye` to our own quit proves that every line has been answered.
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
    client->has_typed_json = client->has_typed_json || memchr(bytes, '{', length);
    link_send(&client->link, bytes, length);
    if (link_is_busy(&client->link))
        input_pause(input);
}

// Input is paused while the server is behind, so a large file never piles up in memory.
static void on_sent(struct link *link)
{
    struct line_mode *client = CONTAINER_OF(link, struct line_mode, link);
    if (client->opening == OPENING_DONE && !link_is_busy(link))
        input_resume(&client->input);
}

// Only this request has an id, so we can tell its reply from events.
static void open_with(struct line_mode *client, enum opening step, struct request request)
{
    request.id.number.given = true;
    link_send_request(&client->link, request);
    client->opening = step;
}

static void on_open(struct link *link)
{
    struct line_mode *client = CONTAINER_OF(link, struct line_mode, link);
    const struct settings *settings = client->settings;
    input_open(&client->input, link->loop);
    const struct profile *profile = &client->profile;
    struct hello_request hello = {.name = *profile->name ? profile->name : NULL,
                                  .key = *profile->key ? profile->key : NULL};
    link_send_request(link, (struct request){REQUEST_HELLO, .as.hello = hello});
    if (settings->has_kept_solve)
        open_with(client, OPENING_FIRST_REPLY, settings->kept_solve);
    else
        open_with(client, OPENING_FIRST_REPLY,
                  settings_want_room(settings) ? settings->join : settings->deal);
}

static void continue_opening(struct line_mode *client, const struct response *reply)
{
    const struct settings *settings = client->settings;
    const char *host = reply->type == RESPONSE_ROOM ? reply->as.room.host : NULL;
    struct request setup = {REQUEST_SETUP};
    if (client->opening == OPENING_FIRST_REPLY && host && strcmp(host, client->player) == 0 &&
        settings_room_setup(settings, &setup.as.setup)) {
        open_with(client, OPENING_SETUP, setup);
    } else if (client->opening != OPENING_READY && host &&
               (settings->has_bot || settings->has_kept_solve)) {
        if (settings->has_bot)
            link_send_request(&client->link, settings->bot);
        open_with(client, OPENING_READY, (struct request){REQUEST_READY});
    } else {
        client->opening = OPENING_DONE;
        input_resume(&client->input);
    }
}

static void take_opening_message(struct line_mode *client, struct response *response)
{
    if (response->type == RESPONSE_WELCOME)
        snprintf(client->player, sizeof client->player, "%s", response->as.welcome.player);
    if (response->type == RESPONSE_HELLO) {
        snprintf(client->player, sizeof client->player, "%s", response->as.hello.player);
        remember(client, response->as.hello.key, NULL);
        response->as.hello.key = NULL; // people share their output, and the key is private
    }
    if (response->id.number.given)
        continue_opening(client, response);
}

// Nothing that the server sends may steer the user's terminal.
static void add_scrubbed(struct buffer *out, char *line, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (line[i] == '\0')
            line[i] = '?';
    label_scrub(line, false);
    buffer_add(out, line, length);
    buffer_add_char(out, '\n');
}

// The server answers our own requests in JSON, which we turn into text mode's words.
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
    if (is_json && client->opening != OPENING_DONE)
        take_opening_message(client, &response);

    struct buffer text = {0};
    if (is_json && !client->has_typed_json)
        text_encode_response(&response, &text);
    else
        add_scrubbed(&text, line, length);
    if (!output_write(text.bytes, text.length))
        link_stop_loop(link, output_failure(&problem));
    buffer_free(&text);
}

static void on_end(struct link *link, const char *reason)
{
    struct line_mode *client = CONTAINER_OF(link, struct line_mode, link);
    link_stop_loop(link, client->has_quit ? NULL : reason);
}

int line_mode_run(uv_loop_t *loop, const struct settings *settings)
{
    static const struct link_events events = {on_open, on_line, on_sent, on_end};
    struct line_mode client = {
        .settings = settings,
        .profile = profile_load(settings->address, settings->port, settings->hello.as.hello.name)};
    client.input.on_bytes = on_input;
    link_connect(&client.link, loop, settings->address, settings->port, &events);
    uv_run(loop, UV_RUN_DEFAULT);

    link_free(&client.link);
    arena_free(&client.arena);
    buffer_free(&client.typed);
    return client.link.has_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
