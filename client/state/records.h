// The records screen: leaderboards and our own solves at one size, each a list to choose from.
#pragma once

#include "client/state/reconnect.h"
#include "client/state/replay.h"
#include "common/render.h"

enum records_tab {
    TAB_TIME,
    TAB_MOVES,
    TAB_SEED,
    TAB_DAILY,
    TAB_OWN,
    TAB_COUNT,
};

extern const char *const records_tab_names[TAB_COUNT];

struct records_row {
    char label[NAME_MAX_BYTES + 1];
    char result[RESULT_MAX_BYTES + 1]; // empty when there is nothing to replay
    struct phrase time;
    struct phrase moves;
    bool is_ours;
};

// Zeroed, it is closed. Read freely.
struct records {
    bool is_open;
    bool is_loading;
    struct deal deal;
    enum records_tab tab;
    struct records_row rows[TOP_MAX_ENTRIES + 2]; // our own list begins with two bests
    int count;
    int chosen;
    bool has_stats;
    struct stats_response stats; // only its numbers: the pointers are cleared
};

void records_open(struct records *records, struct reconnect *reconnect, const struct deal *deal,
                  enum records_tab tab);

// Asks for the tab again, as after a drop.
void records_refresh(struct records *records, struct reconnect *reconnect);

// False for a `top` or `stats` that the screen did not ask for.
bool records_receive(struct records *records, const struct response *response);

// The result of the chosen row, or NULL.
const char *records_choice(const struct records *records);
