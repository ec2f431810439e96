// The records screen: a tab for each leaderboard of one size and series, and one for our own
// solves.
#pragma once

#include "client/state/game.h"
#include "client/state/panel.h"

enum records_tab {
    TAB_TIME,
    TAB_MOVES,
    TAB_SEED,
    TAB_DAILY,
    TAB_OWN,
    TAB_COUNT,
};

extern const char *const records_tab_names[TAB_COUNT];

// Zeroed, it is closed. Read freely.
struct records {
    bool is_open;
    struct deal deal;
    char daily[DAILY_DATE_BYTES];              // empty for today
    char challenge[CHALLENGE_CODE_LENGTH + 1]; // If there is one, it takes the seed's tab.
    bool has_programs;
    enum records_tab tab;
    struct panel panel; // empty until the server has answered
};

// Opens the screen at a tab, and asks the server for what goes there.
void records_show(struct records *records, struct reconnect *reconnect, enum records_tab tab);

// Goes on to the next size that the player has solved, once the server has listed them.
void records_ask_next_size(const struct records *records, struct reconnect *reconnect);

// False for a message that the screen did not ask for.
bool records_receive(struct records *records, const struct response *response,
                     struct reconnect *reconnect, struct problem *notice);
