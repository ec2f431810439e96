// The daily puzzles follow from a secret in the database, so all nodes must use the same one.
#pragma once

#include "server/cluster/directory/node.h"
#include "server/store/store.h"

// Offers Redis the store's secret, and gives the store the oldest that any node has offered.
void daily_secret_agree(const struct node *node, struct store *store);
