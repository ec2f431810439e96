// What a server sends: replies and events. response_table.c gives each field's meaning.
#pragma once

#include "protocol/values.h"

enum response_type {
    RESPONSE_WELCOME,
    RESPONSE_STATE,
    RESPONSE_ACK,
    RESPONSE_SOLVED,
    RESPONSE_HELLO,
    RESPONSE_HELP,
    RESPONSE_PONG,
    RESPONSE_ERROR,
    RESPONSE_BYE,
    RESPONSE_TYPE_COUNT,
    RESPONSE_UNKNOWN = RESPONSE_TYPE_COUNT, // from a newer server: to be ignored
};

struct welcome_response {
    int64_t protocol;
    const char *player;
    const char *token;
    const char *help;
};

struct state_response {
    int64_t rows;
    int64_t cols;
    struct tiles tiles;
    const char *seed;
    int64_t shuffle;
    int64_t seq;
    int64_t moves;
    int64_t slides;
    int64_t elapsed_ms;
    bool solved;
};

struct ack_response {
    int64_t seq;
    int64_t moves;
    bool solved;
};

struct solved_response {
    const char *player;
    int64_t rows;
    int64_t cols;
    const char *seed;
    int64_t shuffle;
    int64_t moves;
    int64_t slides;
    int64_t elapsed_ms;
    int64_t total_ms;
    int64_t skipped;
};

struct hello_response {
    const char *player;
    const char *token;
    const char *note;
};

struct help_response {
    const char *text;
};

struct error_response {
    const char *code;
    const char *message;
};

struct bye_response {
    const char *reason;
    const char *message;
};

struct response {
    enum response_type type;
    struct request_id id;
    union response_body {
        struct welcome_response welcome;
        struct state_response state;
        struct ack_response ack;
        struct solved_response solved;
        struct hello_response hello;
        struct help_response help;
        struct error_response error;
        struct bye_response bye;
    } as;
};

enum bye_reason {
    BYE_QUIT,
    BYE_END_OF_INPUT,
    BYE_SHUTDOWN,
    BYE_TOO_SLOW,
    BYE_FULL,
    BYE_HTTP,
    BYE_REASON_COUNT,
};

// A word of the protocol, and what it tells a person.
struct term {
    const char *word;
    const char *meaning;
};

extern const struct term error_terms[ERROR_CODE_COUNT];
extern const struct term bye_terms[BYE_REASON_COUNT];

// The response borrows the problem's message.
struct response response_error(const struct problem *problem, struct request_id id);
struct response response_bye(enum bye_reason reason);
