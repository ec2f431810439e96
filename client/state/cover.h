// The cover over a daily puzzle, a chosen seed or a challenge. Their clock starts at the deal, so
// we do not ask for the board until the player starts it. The game before goes on underneath.
#pragma once

#include "client/state/game.h"

// Zeroed, it is not up. Read freely.
struct cover {
    bool is_up;
    struct deal deal; // The daily puzzle has no seed.
    int unanswered;   // Of our questions on this link, only the last is about this cover.
    int64_t ask_at;   // when to ask again, because midnight may have passed

    char challenge[4 * 300 + 1]; // a code or a link, or empty

    bool is_answered; // The rest is then the server's word.
    char daily[DAILY_DATE_BYTES];
    char challenger[NAME_MAX_BYTES + 1]; // empty if it is us
    int64_t closes_ms;
    bool has_table; // The challenge is closed or our try is over, so there is nothing to cover.
    bool is_repeat;
    struct maybe_int try_began_at; // of a first try that is still open
};

bool cover_is_needed(const struct request *request);
// Puts the cover up in place of a request that needs one.
void cover_open(struct cover *cover, const struct request *request, struct reconnect *reconnect);
// Deals the board. It borrows from the cover.
struct request cover_request(const struct cover *cover);

// Asks the server again, if it is time to.
void cover_refresh(struct cover *cover, struct reconnect *reconnect, int64_t now);
// False for a message that the cover did not ask for. The cover comes down, with a notice, if
// `game` is that board already, or if there is no such challenge.
bool cover_receive(struct cover *cover, const struct response *response, const struct game *game,
                   int64_t now, struct problem *notice);
