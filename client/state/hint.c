#include "client/state/hint.h"

#include "protocol/text/text.h"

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

static void show_solution(struct model *model, const struct response *solution)
{
    struct buffer *text = model_open_popup(model);
    buffer_add_text(text, "Each letter is the way that a tile goes. Back on the board, hold Tab to "
                          "play them.\n\nA solution in ");
    text_encode_response(solution, text);
}

void hint_receive(struct model *model, const struct response *response)
{
    if (model->notice.code == ERROR_BUSY)
        model->notice.message[0] = '\0';
    model->game.is_assisted = true;
    if (response->type == RESPONSE_HINT)
        model->hint.tile = (int)response->as.hint.tile;
    else if (is_current(model))
        show_solution(model, response);
}

int hint_tile(const struct model *model)
{
    return is_current(model) ? model->hint.tile : BOARD_GAP;
}
