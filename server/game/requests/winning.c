#include "server/game/requests/winning.h"

#include "server/game/play/attempt_messages.h"

// Everyone hears of a win before it is saved, so that a slow disk delays nobody.
void winning_announce(struct hub *hub, struct session *session)
{
    bool is_saved = saves_are_kept_for(&hub->saves, session);
    struct result_id id = is_saved ? result_draw_id(&hub->runtime) : (struct result_id){0};
    session_begin_win(session, id.text);
    struct response solved = {.type = RESPONSE_SOLVED,
                              .as.solved = attempt_solved_message(session->attempt)};
    solved.as.solved.player = session->handle.text;
    solved.as.solved.name = session_name(session);
    solved.as.solved.namesake = session->seat && session->seat->has_namesake;
    solved.as.solved.bot = session->bot != NULL;
    solved.as.solved.result = is_saved ? id.text : NULL;

    hub->solves++;
    if (attempt_is_race(session->attempt))
        referee_finish(&hub->referee, session, solved);
    else if (session->seat)
        room_announce(session, solved);
    else
        lobby_announce(&hub->lobby, session, solved);
    if (is_saved)
        saves_add(&hub->saves, session, session->attempt, id);
    if (hub->offers_solver && !session->bot)
        par_request(&hub->pars, session);
}
