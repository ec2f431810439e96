// Beam search: breadth first, keeping only the most promising boards at each depth.
#pragma once

#include "common/solver/meter.h"
#include "common/solver/remainder.h"

// Brings home the tiles from 1 to `wanted`, keeping `width` boards. False when it is stopped or
// stuck: it has then made the moves to the best board that it saw.
bool beam_place(struct remainder *remainder, int wanted, int width, struct meter *meter);
