// Solves a tile at a time, as people are taught to. It cannot fail, and takes milliseconds.
#pragma once

#include "common/solver/remainder.h"

// Solves the top row of three or more.
void construct_row(struct remainder *remainder);

// Solves all that is left.
void construct_rest(struct remainder *remainder);
