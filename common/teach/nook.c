#include "common/teach/nook.h"

enum {
    NOOK_STATES = NOOK_CELLS * NOOK_CELLS * NOOK_CELLS
};

static int number_of(struct nook nook)
{
    return (nook.first * NOOK_CELLS + nook.second) * NOOK_CELLS + nook.gap;
}

static bool is_lined_up(struct nook nook)
{
    return nook.first == NOOK_CORNER && nook.second == NOOK_UNDER_CORNER;
}

static struct nook with_gap_at(struct nook nook, int cell)
{
    return (struct nook){nook.first == cell ? nook.gap : nook.first,
                         nook.second == cell ? nook.gap : nook.second, cell};
}

// Searches breadth first from the end, so that each state learns where its gap goes next.
static void find_ways(int next_gap[NOOK_STATES])
{
    struct nook queue[NOOK_STATES];
    bool is_seen[NOOK_STATES] = {false};
    int length = 0;
    for (int gap = 0; gap < NOOK_CELLS; gap++)
        if (gap != NOOK_CORNER && gap != NOOK_UNDER_CORNER)
            queue[length++] = (struct nook){NOOK_CORNER, NOOK_UNDER_CORNER, gap};
    for (int head = 0; head < length; head++) {
        struct nook after = queue[head];
        const int cells[] = {after.gap ^ 1, after.gap - 2, after.gap + 2};
        for (size_t i = 0; i < COUNT_OF(cells); i++) {
            if (cells[i] < 0 || cells[i] >= NOOK_CELLS)
                continue;
            struct nook before = with_gap_at(after, cells[i]);
            // It is always the second tile that makes way, so that there is one trick to learn.
            bool first_makes_way = before.first < NOOK_FAR_LINE && after.first >= NOOK_FAR_LINE;
            if (first_makes_way || is_lined_up(before) || is_seen[number_of(before)])
                continue;
            is_seen[number_of(before)] = true;
            next_gap[number_of(before)] = after.gap;
            queue[length++] = before;
        }
    }
}

// The aim is the earliest of clearing, parking and fetching that the way still has in it.
struct nook_step nook_line_up(struct nook nook)
{
    int next_gap[NOOK_STATES] = {0};
    find_ways(next_gap);
    struct nook_step step = {next_gap[number_of(nook)], AIM_FETCH};
    while (!is_lined_up(nook)) {
        struct nook after = with_gap_at(nook, next_gap[number_of(nook)]);
        if (nook.second < NOOK_FAR_LINE && after.second >= NOOK_FAR_LINE)
            return (struct nook_step){step.gap, AIM_CLEAR, after.second};
        if (after.first != nook.first)
            step.aim = AIM_PARK;
        nook = after;
    }
    return step;
}
