#include "server/admin/caller.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/varint.h"
#include "protocol/messages/label.h"
#include "server/store/store.h"

enum {
    COMMAND_WAIT_MS = 5 * 1000,
    READING_WAIT_MS = 60 * 1000,
    LINE_MAX_BYTES = 1024,
};

// The store may still have the caller's chore when its socket has gone.
static void free_if_unused(struct caller *caller)
{
    if (!caller->is_closed || caller->after_chore)
        return;
    buffer_free(&caller->input);
    buffer_free(&caller->output);
    buffer_free(&caller->in_flight);
    free(caller);
}

static void on_timer_closed(uv_handle_t *timer)
{
    struct caller *caller = timer->data;
    caller->is_closed = true;
    free_if_unused(caller);
}

static void on_pipe_closed(uv_handle_t *pipe)
{
    uv_close((uv_handle_t *)&((struct caller *)pipe->data)->deadline, on_timer_closed);
}

// The command's words and its answer may hold a player's text, so neither is logged.
static void log_outcome(struct caller *caller, const char *outcome)
{
    if (caller->logged_as)
        log_line(LOG_INFO, "the operator's %s%s%s %s", caller->logged_as,
                 caller->subject.text[0] ? " of " : "", caller->subject.text, outcome);
    caller->logged_as = NULL;
}

void caller_close(struct caller *caller)
{
    if (caller->is_closing)
        return;
    caller->is_closing = true;
    if (!caller->awaits_exit)
        log_outcome(caller, "was cut off, but what it had begun goes on");
    people_end(&caller->people);
    hub_end_walk(&caller->bookmark);
    LIST_REMOVE(caller, in_desk);
    caller->desk->caller_count--;
    uv_close((uv_handle_t *)&caller->pipe, on_pipe_closed);
}

static void on_deadline(uv_timer_t *timer)
{
    caller_close(timer->data);
}

static void flush(struct caller *caller);

static void on_written(uv_write_t *write, int status)
{
    struct caller *caller = write->handle->data;
    uv_timer_stop(&caller->deadline);
    buffer_free(&caller->in_flight);
    if (status < 0 || caller->is_closing || (caller->has_ended && caller->output.length == 0))
        caller_close(caller);
    else if (caller->output.length > 0)
        flush(caller);
    else if (caller->next)
        caller->next(caller);
}

static void flush(struct caller *caller)
{
    if (caller->is_closing || caller->in_flight.length > 0)
        return;
    caller->in_flight = caller->output;
    caller->output = (struct buffer){0};
    uv_buf_t bytes = uv_buf_init(caller->in_flight.bytes, (unsigned)caller->in_flight.length);
    uv_timer_start(&caller->deadline, on_deadline, READING_WAIT_MS, 0);
    if (uv_write(&caller->write, (uv_stream_t *)&caller->pipe, &bytes, 1, on_written) != 0)
        caller_close(caller);
}

static void add_line(struct caller *caller, enum answer_mark mark, const char *format,
                     va_list arguments)
{
    char line[LINE_MAX_BYTES];
    vsnprintf(line, sizeof line, format, arguments);
    label_scrub(line, false);
    buffer_printf(&caller->output, "%c%s\n", mark, line);
}

void caller_print(struct caller *caller, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_line(caller, MARK_OUTPUT, format, arguments);
    va_end(arguments);
}

void caller_succeed(struct caller *caller)
{
    log_outcome(caller, "is done");
    buffer_printf(&caller->output, "%c\n", MARK_DONE);
    caller->has_ended = true;
    flush(caller);
}

bool caller_fail(struct caller *caller, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_line(caller, MARK_ERROR, format, arguments);
    va_end(arguments);
    log_outcome(caller, "has failed");
    caller->has_ended = true;
    flush(caller);
    return false;
}

void caller_continue(struct caller *caller, void (*next)(struct caller *caller))
{
    caller->next = next;
    flush(caller);
}

static void on_chore_done(struct chore *chore)
{
    struct caller *caller = chore->context;
    void (*next)(struct caller *) = caller->after_chore;
    caller->after_chore = NULL;
    if (caller->is_closing)
        free_if_unused(caller);
    else if (chore->error[0])
        caller_fail(caller, "%s did not finish: %s.", caller->words[0], chore->error);
    else
        next(caller);
}

void caller_start_chore(struct caller *caller, void (*next)(struct caller *caller))
{
    caller->after_chore = next;
    caller->chore.context = caller;
    caller->chore.done = on_chore_done;
    store_start_chore(caller->desk->store, &caller->chore);
    if (caller->output.length > 0)
        caller_continue(caller, NULL);
}

static bool split_words(struct caller *caller, struct varint_reader command)
{
    if (command.length == 0 || command.bytes[command.length - 1] != '\0')
        return false;
    for (size_t at = 0; at < command.length; at += strlen(command.bytes + at) + 1) {
        if (caller->word_count == COMMAND_MAX_WORDS)
            return false;
        caller->words[caller->word_count++] = command.bytes + at;
    }
    return true;
}

static void take_input(struct caller *caller)
{
    struct varint_reader input = varint_reader_of(&caller->input);
    struct varint_reader command = varint_read_counted(&input);
    if (input.is_broken && caller->input.length <= COMMAND_MAX_BYTES)
        return;
    uv_timer_stop(&caller->deadline);
    void (*run)(struct caller *) = caller->next;
    caller->next = NULL;
    if (input.is_broken || !split_words(caller, command))
        caller_fail(caller, "that is not a command, or is over %d bytes.", COMMAND_MAX_BYTES);
    else
        run(caller);
}

static void on_allocate(uv_handle_t *pipe, size_t suggested, uv_buf_t *buffer)
{
    (void)pipe, (void)suggested;
    static char space[COMMAND_MAX_BYTES];
    *buffer = uv_buf_init(space, sizeof space);
}

// Reading goes on after the command, but only to notice that the caller has gone.
static void on_read(uv_stream_t *pipe, ssize_t length, const uv_buf_t *buffer)
{
    struct caller *caller = pipe->data;
    if (length < 0 || (length > 0 && (caller->word_count > 0 || caller->has_ended))) {
        caller_close(caller);
    } else if (length > 0) {
        buffer_add(&caller->input, buffer->base, (size_t)length);
        take_input(caller);
    }
}

void caller_accept(struct desk *desk, uv_stream_t *listener, void (*run)(struct caller *caller))
{
    struct caller *caller = memory_zeroed(sizeof *caller);
    caller->desk = desk;
    caller->next = run;
    uv_pipe_init(desk->loop, &caller->pipe, false);
    uv_timer_init(desk->loop, &caller->deadline);
    caller->pipe.data = caller->deadline.data = caller;
    LIST_INSERT_HEAD(&desk->callers, caller, in_desk);
    desk->caller_count++;
    if (uv_accept(listener, (uv_stream_t *)&caller->pipe) != 0) {
        caller_close(caller);
    } else if (desk->caller_count > MAX_CALLERS) {
        caller_fail(caller, "%d admin commands are running already. Try again.", MAX_CALLERS);
    } else {
        uv_timer_start(&caller->deadline, on_deadline, COMMAND_WAIT_MS, 0);
        uv_read_start((uv_stream_t *)&caller->pipe, on_allocate, on_read);
    }
}
