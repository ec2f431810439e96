// Waits for the races under way, and then stops the server.
#pragma once

#include <stdbool.h>
#include <uv.h>

struct drain {
    struct net *net;
    void (*stop_server)(void *context);
    void *context;
    uv_timer_t timer;
    bool has_begun;
    int64_t ends_at;     // The server stops then at the latest.
    int64_t attended_at; // This was the last time that someone was connected and racing.
    int64_t racing_at;   // This was the last time that a race was being waited for.
};

// The first three members have been filled in. The drain needs drain_close().
void drain_init(struct drain *drain, uv_loop_t *loop);
void drain_close(struct drain *drain);
