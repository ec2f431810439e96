// Solves all that remains of a board at once, by beam search, and then shortens the ending.
#pragma once

#include "common/solver/meter.h"
#include "common/solver/remainder.h"

// Each pass visits about so many nodes. Returns false if the first pass finds no solution, which
// leaves the remainder at the best board that it saw.
bool whole_solve(struct remainder *remainder, int nodes, int passes, struct meter *meter);
