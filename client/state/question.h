// A request that waits for the player to say yes.
#pragma once

#include "protocol/messages/request.h"

enum question_kind {
    QUESTION_NONE,
    QUESTION_FORFEIT,
    QUESTION_QUIT_RACE,
    QUESTION_QUIT_UNSENT,
    QUESTION_FIRST_TRY,
    QUESTION_UNKNOWN_KEY,
    QUESTION_ERASE,
    QUESTION_SEAT, // This one may also be answered by choosing to watch.
};

// Zeroed, it asks nothing.
struct question {
    enum question_kind kind;
    struct request request; // in `arena`
    struct arena arena;
};

// Copies the request, which may borrow from the question before.
void question_ask(struct question *question, enum question_kind kind,
                  const struct request *request);
const char *question_text(const struct question *question);
