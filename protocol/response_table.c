#include "protocol/table.h"

static const struct field welcome_fields[] = {
    ALWAYS(welcome_response, protocol, "The protocol's version: 1."),
    ALWAYS(welcome_response, player, "Your name, until you choose one."),
    ALWAYS(welcome_response, token, "Your session's secret."),
    ALWAYS(welcome_response, help, "How to begin."),
};

static const struct field state_fields[] = {
    ALWAYS(state_response, rows, "Rows.", SIDE),
    ALWAYS(state_response, cols, "Columns.", SIDE),
    ALWAYS(state_response, tiles, "Row by row; 0 is the gap."),
    NULLABLE(state_response, seed, "The seed; null for a layout."),
    OPTIONAL(state_response, shuffle, "The shuffle, for a board dealt by random moves."),
    ALWAYS(state_response, seq, "Rises by one with each request that changes your board."),
    ALWAYS(state_response, moves, "Tiles moved (STM)."),
    ALWAYS(state_response, slides, "Moves, with equal neighbours counted once (MTM)."),
    ALWAYS(state_response, elapsed_ms, "Time since the first move. It stops at the win."),
    ALWAYS(state_response, solved, "Whether the board is solved."),
};

static const struct field ack_fields[] = {
    ALWAYS(ack_response, seq, "As in state."),
    ALWAYS(ack_response, moves, "As in state."),
    ALWAYS(ack_response, solved, "As in state."),
};

static const struct field solved_fields[] = {
    ALWAYS(solved_response, player, "Who solved it."),
    ALWAYS(solved_response, rows, "Rows.", SIDE),
    ALWAYS(solved_response, cols, "Columns.", SIDE),
    NULLABLE(solved_response, seed, "As in state."),
    OPTIONAL(solved_response, shuffle, "As in state."),
    ALWAYS(solved_response, moves, "As in state."),
    ALWAYS(solved_response, slides, "As in state."),
    ALWAYS(solved_response, elapsed_ms, "From the first move to the last."),
    ALWAYS(solved_response, total_ms, "From the deal to the last move."),
    OPTIONAL(solved_response, skipped, "Lobby solves that you were spared since the last one."),
};

static const struct field hello_fields[] = {
    ALWAYS(hello_response, player, "Your name."),
    ALWAYS(hello_response, token, "Your session's secret."),
    OPTIONAL(hello_response, note, "Why the name is not the one that you asked for."),
};

static const struct field help_fields[] = {
    ALWAYS(help_response, text, "Lines for a person to read.", .form = TEXT_BLOCK),
};

static const struct field error_fields[] = {
    ALWAYS(error_response, code, "One of the error codes."),
    ALWAYS(error_response, message, "What went wrong and what to do. The wording may change."),
};

static const struct field bye_fields[] = {
    ALWAYS(bye_response, reason, "One of the reasons for closing."),
    ALWAYS(bye_response, message, "The same for a person."),
};

const struct message_spec response_table[RESPONSE_TYPE_COUNT] = {
    [RESPONSE_WELCOME] = {"welcome", "The event that greets a connection.", FIELDS(welcome_fields)},
    [RESPONSE_STATE] = {"state", "Your board.", FIELDS(state_fields)},
    [RESPONSE_ACK] = {"ack", "The reply to a brief move.", FIELDS(ack_fields)},
    [RESPONSE_SOLVED] = {"solved", "An event: someone, perhaps you, has solved a board.",
                         FIELDS(solved_fields)},
    [RESPONSE_HELLO] = {"hello", "Who you are.", FIELDS(hello_fields)},
    [RESPONSE_HELP] = {"help", "The reply to help.", FIELDS(help_fields)},
    [RESPONSE_PONG] = {"pong", "The reply to ping."},
    [RESPONSE_ERROR] = {"error", "The request was refused, and nothing changed.",
                        FIELDS(error_fields)},
    [RESPONSE_BYE] = {"bye", "The last message before the server closes the connection.",
                      FIELDS(bye_fields)},
};
