#include "client/state/cover.h"

#include <stdio.h>

enum {
    ASK_AGAIN_MS = 30 * 1000
};

static const char cover_id[] = "cover";

bool cover_is_needed(const struct request *request)
{
    const struct new_request *wanted = &request->as.new_game;
    return request->type == REQUEST_NEW &&
           (wanted->daily || wanted->deal.seed || wanted->challenge);
}

struct request cover_request(const struct cover *cover)
{
    struct new_request wanted = {deal_fields_of(&cover->deal), .daily = !*cover->deal.seed};
    if (*cover->challenge)
        wanted = (struct new_request){.challenge = cover->challenge};
    return (struct request){REQUEST_NEW, .as.new_game = wanted};
}

static void ask(struct cover *cover, struct reconnect *reconnect)
{
    struct new_request wanted = cover_request(cover).as.new_game;
    struct top_request top = {wanted.deal, .daily = wanted.daily, .limit = 1,
                              .challenge = wanted.challenge};
    cover->unanswered +=
        reconnect_send(reconnect, &(struct request){REQUEST_TOP, {cover_id}, .as.top = top});
}

void cover_open(struct cover *cover, const struct request *request, struct reconnect *reconnect)
{
    *cover = (struct cover){true, deal_fields_read(&request->as.new_game.deal), cover->unanswered};
    if (request->as.new_game.challenge)
        snprintf(cover->challenge, sizeof cover->challenge, "%s", request->as.new_game.challenge);
    ask(cover, reconnect);
}

void cover_refresh(struct cover *cover, struct reconnect *reconnect, int64_t now)
{
    if (cover->is_up && cover->unanswered == 0 && now >= cover->ask_at)
        ask(cover, reconnect);
}

static bool is_in_play(const struct cover *cover, const struct game *game)
{
    if (game->reason == UNRANKED_REPEAT && cover->try_began_at.given)
        return false; // The first try is open on another connection, and can be brought here.
    if (*cover->challenge)
        return strcmp(game->challenge, cover->challenge) == 0 && !game_is_over(game) &&
               !cover->has_table;
    return *game->daily && strcmp(game->daily, cover->daily) == 0 && !game_is_over(game) &&
           game->deal.rows == cover->deal.rows && game->deal.cols == cover->deal.cols;
}

static void take_challenge(struct cover *cover, const struct top_response *top)
{
    cover->deal = (struct deal){(int)top->rows, (int)top->cols, (int)top->shuffle,
                                .series = series_fields_read(top->series)};
    snprintf(cover->challenge, sizeof cover->challenge, "%s", top->challenge);
    snprintf(cover->challenger, sizeof cover->challenger, "%s",
             top->challenger && !top->yours ? top->challenger : "");
    cover->closes_ms = top->closes_ms;
    // A try that began before the challenge closed may be finished.
    cover->has_table = !top->hidden && !top->try_ms.given;
}

bool cover_receive(struct cover *cover, const struct response *response, const struct game *game,
                   int64_t now, struct problem *notice)
{
    if (!response_has_id(response, cover_id))
        return false;
    if (--cover->unanswered > 0 || !cover->is_up)
        return true;

    if (*cover->challenge && response->type == RESPONSE_ERROR) {
        cover->is_up = response_is_busy(response);
        cover->ask_at = now + RECONNECT_REPEAT_MS;
        problem_set(notice, cover->is_up ? ERROR_BUSY : ERROR_NOT_FOUND, "%s",
                    response->as.error.message);
        return true;
    }
    // If the server cannot say, the board is still worth dealing.
    struct top_response top =
        response->type == RESPONSE_TOP ? response->as.top : (struct top_response){0};
    if (top.challenge)
        take_challenge(cover, &top);
    if (notice->code == ERROR_BUSY)
        notice->message[0] = '\0';
    cover->is_answered = true;
    cover->ask_at = now + ASK_AGAIN_MS;
    snprintf(cover->daily, sizeof cover->daily, "%s", top.daily ? top.daily : "");
    cover->is_repeat = top.tried;
    cover->try_began_at = (struct maybe_int){top.try_ms.given, now - top.try_ms.value};
    cover->is_up = !is_in_play(cover, game);
    if (!cover->is_up)
        problem_set(notice, ERROR_NOT_ALLOWED, "You are on %s already.",
                    top.challenge ? "that challenge" : "today's daily puzzle");
    return true;
}
