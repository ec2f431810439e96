// The records screen: a tab for each leaderboard of one size, and one for the player's own solves.
#pragma once

#include "client/state/panel.h"
#include "client/state/reconnect.h"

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
    enum records_tab tab;
    struct panel panel; // empty until the server has answered
};

// Opens the screen at a tab, and asks the server for what goes there.
void records_show(struct records *records, struct reconnect *reconnect, enum records_tab tab);

// False for a message that the screen did not ask for.
bool records_receive(struct records *records, const struct response *response);
