#include "common/deal.h"
#include "protocol/table.h"

// A message that uses these starts with the struct that they name.
// clang-format off
#define SIZE_FIELDS \
    OPTIONAL(size_fields, rows, "Rows; 4 by default.", SIDE, .decides = DECIDES_ROWS), \
    OPTIONAL(size_fields, cols, "Columns; 4 by default.", SIDE, .decides = DECIDES_COLS), \
    OPTIONAL(size_fields, size, "Rows and columns at once.", SIDE, \
             .decides = DECIDES_ROWS | DECIDES_COLS)

#define DEAL_FIELDS(seed_help) \
    SIZE_FIELDS, \
    OPTIONAL(deal_fields, seed, seed_help, \
             .form = TEXT_SEED, .max = SEED_MAX_BYTES, .decides = DECIDES_SEED), \
    OPTIONAL(deal_fields, shuffle, "Deal by this many random moves from the solved board.", \
             .min = 1, .max = SHUFFLE_MAX, .decides = DECIDES_SHUFFLE), \
    OPTIONAL(deal_fields, easy, "A short shuffle: rows + cols + 2 moves.", \
             .decides = DECIDES_SHUFFLE)
// clang-format on

_Static_assert(offsetof(struct deal_fields, size) == 0, "SIZE_FIELDS come first");
_Static_assert(offsetof(struct new_request, deal) == 0, "DEAL_FIELDS come first");

static const struct field new_fields[] = {
    DEAL_FIELDS("The same seed, size and shuffle always deal the same board. Space around it and "
                "ASCII case are ignored. Without one, the server draws one."),
    OPTIONAL(new_request, layout, "A board of your own, as in 1 2 3/4 5 6/7 0 8.",
             .decides = DECIDES_SEED | DECIDES_SHUFFLE, .phrase = true),
    OPTIONAL(new_request, tiles,
             "A board of your own in JSON: flat with rows and cols, flat and square, or a list of "
             "rows.",
             .decides = DECIDES_SEED | DECIDES_SHUFFLE),
};

static const struct field move_fields[] = {
    OPTIONAL(move_request, tile, "A tile that touches the gap.", .min = -NUMBER_MAX,
             .decides = DECIDES_MOVE),
    OPTIONAL(move_request, dir, "The way the tile goes.", .choices = direction_words,
             .decides = DECIDES_MOVE),
    OPTIONAL(move_request, path,
             "Several moves, as in R2ULD. All are made or none; a path ends where it solves the "
             "board.",
             .decides = DECIDES_MOVE, .phrase = true),
    OPTIONAL(move_request, seq, "Refuse the move as stale unless this is the board's seq."),
    OPTIONAL(move_request, brief, "Reply with ack in place of state."),
};

static const struct field hello_fields[] = {
    OPTIONAL(hello_request, name, "Your name. One that is in use gets a suffix.",
             .form = TEXT_LABEL, .max = NAME_MAX_CHARACTERS, .bare = true, .phrase = true),
    OPTIONAL(hello_request, lobby, "False mutes other players' solves in the lobby."),
};

static const struct field help_fields[] = {
    OPTIONAL(help_request, topic, "A request to explain in full.", .bare = true),
};

const struct message_spec request_table[REQUEST_TYPE_COUNT] = {
    [REQUEST_NEW] = {"new", "Deal a board, or start from a layout.", FIELDS(new_fields),
                     .reply = "state", .example = "new 3 3 seed pizza"},
    [REQUEST_MOVE] = {"move", "Slide tiles into the gap.", FIELDS(move_fields),
                      .needs = DECIDES_MOVE, .reply = "state", .example = "move left"},
    [REQUEST_STATE] = {"state", "Show the board.", .reply = "state", .alias = "board"},
    [REQUEST_UNDO] = {"undo", "Take back one move. The clock runs on.", .reply = "state"},
    [REQUEST_RESTART] = {"restart", "Begin the same board again.", .reply = "state"},
    [REQUEST_HELLO] = {"hello", "Choose your name, or mute the lobby.", FIELDS(hello_fields),
                       .reply = "hello", .example = "hello ada", .alias = "name"},
    [REQUEST_HELP] = {"help", "List the commands, or explain one.", FIELDS(help_fields),
                      .reply = "help", .example = "help new", .alias = "?"},
    [REQUEST_PING] = {"ping", "Check that the server is there.", .reply = "pong"},
    [REQUEST_QUIT] = {"quit", "Leave for good.", .reply = "bye", .alias = "exit"},
};
