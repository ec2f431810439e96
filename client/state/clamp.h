// Keeps a number within a range.
#pragma once

// The nearest value from `low` to `high`. If there is none, `low`.
static inline int clamp(int value, int low, int high)
{
    if (value > high)
        value = high;
    return value < low ? low : value;
}
