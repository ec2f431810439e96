#include "client/state/hint.h"

#include "common/ascii.h"
#include "common/render.h"

enum {
    SOLUTION_COLS = 60 // lines break before a letter, so that none is parted from its count
};

static bool is_current(const struct model *model)
{
    return !model->game.awaited_id && model->hint.seq == game_next_seq(&model->game);
}

bool hint_ask(struct model *model, enum request_type type)
{
    if (!model_check_not_racing(model))
        return false;
    if (model_scene(model) != SCENE_BOARD)
        return REFUSE(&model->notice, ERROR_NO_GAME, "There is no board to solve.");
    if (model->reconnect.awaits_solver)
        return REFUSE(&model->notice, ERROR_BUSY, "Still thinking...");
    model->hint = (struct hint){.seq = game_next_seq(&model->game)};
    return model_send(model, (struct request){type});
}

static void write_solution(const struct solution_response *solution, struct buffer *text)
{
    buffer_printf(text,
                  "A solution in %s%s.\nEach letter is the way that a tile goes. Back on the "
                  "board, hold Tab to play it.\n\n",
                  render_count(solution->moves, "move").text,
                  solution->optimal ? ", the fewest possible" : "");
    size_t line_start = text->length;
    for (const char *step = solution->path; *step; step++) {
        if (text->length - line_start >= SOLUTION_COLS && !ascii_is_digit(*step)) {
            buffer_add_char(text, '\n');
            line_start = text->length;
        }
        buffer_add_char(text, *step);
    }
}

void hint_receive(struct model *model, const struct response *response)
{
    if (model->notice.code == ERROR_BUSY)
        model->notice.message[0] = '\0';
    if (response->type == RESPONSE_HINT)
        model->hint.tile = (int)response->as.hint.tile;
    else if (is_current(model))
        write_solution(&response->as.solution, model_open_popup(model));
}

int hint_tile(const struct model *model)
{
    return is_current(model) ? model->hint.tile : BOARD_GAP;
}
