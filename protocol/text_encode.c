#include <inttypes.h>

#include "common/render.h"
#include "protocol/text.h"

static void write_deal(int64_t rows, int64_t cols, const char *seed, int64_t shuffle,
                       struct buffer *out)
{
    buffer_add_text(out, render_size(rows, cols).text);
    if (seed)
        buffer_printf(out, strchr(seed, ' ') ? ", seed \"%s\"" : ", seed %s", seed);
    if (shuffle)
        buffer_printf(out, ", shuffle %" PRId64, shuffle);
}

static void write_state(const struct state_response *state, struct buffer *out)
{
    buffer_add_char(out, '\n');
    if (state->moves == 0) {
        write_deal(state->rows, state->cols, state->seed, state->shuffle, out);
        buffer_add_char(out, '\n');
    }
    if (state->tiles.count == (size_t)(state->rows * state->cols))
        render_board(out, (int)state->rows, (int)state->cols, state->tiles.cells);

    struct phrase moves = render_count(state->moves, "move");
    struct phrase time = render_time(state->elapsed_ms);
    if (state->solved)
        buffer_printf(out, "Congratulations! Solved in %s, %s. Press Enter for the next game.\n",
                      moves.text, time.text);
    else if (state->moves == 0)
        buffer_add_text(out,
                        "Put the tiles in order. Type the number of a tile next to the gap.\n");
    else
        buffer_printf(out, "%s, %s\n", moves.text, time.text);
}

static void write_solved(const struct solved_response *solved, struct buffer *out)
{
    buffer_printf(out, "* %s solved a board in %s, %s (", solved->player,
                  render_count(solved->moves, "move").text, render_time(solved->elapsed_ms).text);
    write_deal(solved->rows, solved->cols, solved->seed, solved->shuffle, out);
    buffer_add_char(out, ')');
    if (solved->skipped)
        buffer_printf(out, ", after %s", render_count(solved->skipped, "other solve").text);
    buffer_add_char(out, '\n');
}

static void write_hello(const struct hello_response *hello, struct buffer *out)
{
    if (hello->note)
        buffer_printf(out, "%s\n", hello->note);
    else
        buffer_printf(out, "Hello, %s.\n", hello->player);
}

void text_encode_response(const struct response *response, struct buffer *out)
{
    const union response_body *as = &response->as;
    switch (response->type) {
    case RESPONSE_WELCOME:
        buffer_printf(out, "Welcome, %s. Type help for the commands.\n", as->welcome.player);
        break;
    case RESPONSE_STATE:
        write_state(&as->state, out);
        break;
    case RESPONSE_ACK:
        buffer_printf(out, "%s\n", render_count(as->ack.moves, "move").text);
        break;
    case RESPONSE_SOLVED:
        write_solved(&as->solved, out);
        break;
    case RESPONSE_HELLO:
        write_hello(&as->hello, out);
        break;
    case RESPONSE_HELP:
        buffer_add_text(out, as->help.text);
        break;
    case RESPONSE_PONG:
        buffer_add_text(out, "pong\n");
        break;
    case RESPONSE_ERROR:
        buffer_printf(out, "! %s\n", as->error.message);
        break;
    case RESPONSE_BYE:
        buffer_printf(out, "%s\n", as->bye.message);
        break;
    case RESPONSE_UNKNOWN:
        break;
    }
}
