#include "server/game/requests/checks.h"

#include <stdio.h>

#include "common/ascii.h"

bool check_not_racing(const struct call *call)
{
    return !race_is_playing(call->session) ||
           REFUSE(call->problem, ERROR_NOT_ALLOWED, "Not during your race. Finish it, or forfeit.");
}

bool check_has_board(const struct call *call)
{
    if (call->session->attempt)
        return true;
    if (call->session->seat)
        return REFUSE(
            call->problem, ERROR_NO_GAME,
            "You have no board. You get one when your race begins; new deals one to play alone.");
    return REFUSE(call->problem, ERROR_NO_GAME, "There is no board yet. Ask for one with new.");
}

bool check_board_in_play(const struct call *call)
{
    if (!check_has_board(call))
        return false;
    const struct attempt *attempt = call->session->attempt;
    if (!attempt_is_over(attempt))
        return true;
    if (attempt_is_race(attempt))
        return REFUSE(call->problem, ERROR_GAME_OVER,
                      "Your race is over. Ask for a rematch with ready, or play alone with new.");
    if (attempt_ranking_facts(attempt)->barred_by == UNRANKED_MOVED)
        return REFUSE(call->problem, ERROR_GAME_OVER, "%s", unranked_terms[UNRANKED_MOVED].meaning);
    if (!attempt_is_complete(attempt))
        return REFUSE(
            call->problem, ERROR_GAME_OVER,
            "You gave this board up. Ask for another with new, or practise it with restart.");
    return REFUSE(call->problem, ERROR_GAME_OVER,
                  "This board is solved. Ask for another with new, or replay it with restart.");
}

bool check_not_draining(const struct call *call)
{
    return !call->hub->referee.is_draining ||
           REFUSE(call->problem, ERROR_NOT_ALLOWED,
                  "The server is about to stop, so no new race can start. Race once it is back.");
}

bool check_in_room(const struct call *call)
{
    return call->session->seat || REFUSE(call->problem, ERROR_NOT_ALLOWED,
                                         "You are not in a room. Enter or make one with join.");
}

bool check_is_host(const struct call *call)
{
    if (!check_in_room(call))
        return false;
    const struct session *host = room_host(room_of(call->session));
    return host == call->session ||
           REFUSE(call->problem, ERROR_NOT_ALLOWED, "Only the host can do that. Ask %s.",
                  room_shown_name(host));
}

bool check_may_set_up(const struct call *call)
{
    return check_is_host(call) &&
           (room_of(call->session)->phase == PHASE_WAITING ||
            REFUSE(call->problem, ERROR_NOT_ALLOWED, "A race is under way. Wait for its results."));
}

// As in shares_has_room(), an address may have another seat while it holds fewer than are free.
static bool has_had_its_share(const struct room *room, uint64_t address, bool as_watcher)
{
    int held = 0;
    const struct seat *seat = NULL;
    TAILQ_FOREACH (seat, &room->seats, in_room)
        held += seat->is_watcher == as_watcher && seat->session->address == address;
    int unused = as_watcher ? ROOM_MAX_WATCHERS - room->watchers : ROOM_MAX_RACERS - room->racers;
    return unused > 0 && held >= unused;
}

bool check_room_has_space(const struct call *call, const struct room *room, bool as_watcher)
{
    if (room->memory.is_public && has_had_its_share(room, call->session->address, as_watcher))
        return REFUSE(call->problem, ERROR_BUSY,
                      "Your address has its share of that public room's seats. Its host can lift "
                      "the limit with setup public off.");
    if (as_watcher)
        return room->watchers < ROOM_MAX_WATCHERS ||
               REFUSE(call->problem, ERROR_BUSY, "That room has its %d watchers. Try again later.",
                      ROOM_MAX_WATCHERS);
    return room->racers < ROOM_MAX_RACERS ||
           REFUSE(call->problem, ERROR_BUSY, "That room has its %d racers. Join it with watch.",
                  ROOM_MAX_RACERS);
}

bool check_id(const struct call *call, const char *typed, const char *what, struct result_id *id)
{
    if (!runtime_check_store(&call->hub->runtime, call->problem))
        return false;
    if (typed && snprintf(id->text, sizeof id->text, "%s", typed) != RESULT_ID_LENGTH)
        return REFUSE(call->problem, ERROR_NOT_FOUND, "\"%s\" is not %s.", excerpt_of(typed).text,
                      what);
    ascii_fold(id->text);
    return true;
}

// A pasted link may have gained a query or a full stop on its way.
bool check_challenge_code(const struct call *call, const char *typed, struct challenge_code *code)
{
    if (!runtime_check_store(&call->hub->runtime, call->problem))
        return false;
    const char *route = strstr(typed, "/c/");
    const char *start = route ? route + strlen("/c/") : typed;
    if (strcspn(start, "/?#.,) ") != CHALLENGE_CODE_LENGTH)
        return REFUSE(call->problem, ERROR_NOT_FOUND,
                      "\"%s\" is not a challenge. A challenge's code has %d letters and digits.",
                      excerpt_of(start).text, CHALLENGE_CODE_LENGTH);
    snprintf(code->text, sizeof code->text, "%s", start);
    ascii_fold(code->text);
    return true;
}

bool check_challenge_found(const struct call *call, const struct found_challenge *found)
{
    return found->challenge.code.text[0] ||
           REFUSE(call->problem, ERROR_NOT_FOUND,
                  "This server has no such challenge. Check the code, or ask for the link again.");
}
