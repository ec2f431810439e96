// The deal's own generator, so that a seed means one board everywhere (docs/deal.md).
// It is predictable: secrets come from the system instead.
#pragma once

#include <stddef.h>
#include <stdint.h>

struct rng {
    uint64_t state;
};

// 64-bit FNV-1a.
uint64_t rng_hash(const void *bytes, size_t length);

// SplitMix64.
uint64_t rng_next(struct rng *rng);

// From 0 to bound - 1.
int rng_below(struct rng *rng, int bound);
