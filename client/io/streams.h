// Standard input and output, whether each is a terminal, a pipe or a file.
#pragma once

#include <uv.h>

#include "common/problem.h"

struct input {
    // A length of 0 is the end. The bytes are lent for the call.
    void (*on_bytes)(struct input *input, const char *bytes, size_t length);
    bool pollable; // a file is not, and is always ready
    bool ended;
    union {
        uv_handle_t handle;
        uv_poll_t poll;
        uv_idle_t idle;
    } watcher;
};

// Set on_bytes first. The input starts paused.
void input_open(struct input *input, uv_loop_t *loop);
void input_resume(struct input *input);
void input_pause(struct input *input);

// Waits until all is written, which slows the client to its reader's pace. Safe in a signal
// handler.
bool output_write(const char *bytes, size_t length);

// Why output_write() has just failed. NULL if the reader has merely gone, as with `| head`.
const char *output_failure(struct problem *problem);
