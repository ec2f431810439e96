#include "client/state/question.h"

void question_ask(struct question *question, enum question_kind kind, const struct request *request)
{
    struct arena arena = {0};
    struct request copy = request_clone(request, &arena);
    arena_free(&question->arena);
    *question = (struct question){kind, copy, arena};
}

const char *question_text(const struct question *question)
{
    static const char *const texts[] = {
        [QUESTION_NONE] = "",
        [QUESTION_FORFEIT] = "Forfeit this race? That is final.",
        [QUESTION_QUIT_RACE] = "Quit, and forfeit this race?",
        [QUESTION_QUIT_UNSENT] = "The server does not have this solve yet. Quit, and lose it?",
        [QUESTION_FIRST_TRY] = "That gives up your one ranked try at this board. Go on?",
        [QUESTION_UNKNOWN_KEY] = "This server has never met that key. Is it typed right?",
        [QUESTION_ERASE] =
            ("Erase your name, key, solves, races and wins? Your rooms are no longer kept, "
             "and you forfeit any race that you are in. That cannot be undone."),
        [QUESTION_SEAT] = "You are in that room on another connection. Take over that seat?",
    };
    return texts[question->kind];
}
