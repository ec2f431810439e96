// What every node is told: the lobby's solves, and which boards are being raced.
#pragma once

#include "server/cluster/node.h"
#include "server/cluster/wire.h"

#define NEWS_CHANNEL "news"

// The hub's `solved` and `race_changed`.
void news_tell_solve(void *context, const struct response *solved, bool is_told);
void news_tell_race(void *context, const struct board *start, int64_t age_ms, int64_t left_ms);

// On connecting: tells of our races again, and has the other nodes tell of theirs.
void news_ask_for_races(struct cluster *cluster);

void news_read(struct cluster *cluster, struct reader *news);
