#include "common/teach/site.h"

#include <stdlib.h>

static int count_placed(const struct site *site)
{
    int spot = 0;
    while (site->board->tiles[site_cell(site, spot)] == site_owner(site, spot))
        spot++;
    return spot;
}

struct site site_of(const struct board *board)
{
    struct site site = {board, .width = board->cols, .height = board->rows};
    int row = count_placed(&site) / board->cols;
    if (row < board->rows - 2) {
        site.origin = row * board->cols;
        site.height -= row;
    } else {
        site = (struct site){board, true, (board->rows - 2) * board->cols, 2, board->cols};
        int col = count_placed(&site) / 2;
        col = col < board->cols - 2 ? col : board->cols - 2;
        site.origin += col;
        site.height -= col;
    }
    // The first tile of a pair is not placed until the second is.
    int placed = count_placed(&site);
    site.placed = placed < site.width - 2 ? placed : site.width - 2;
    return site;
}

int site_cell(const struct site *site, int spot)
{
    return site->origin + (site->is_column ? spot % 2 * site->board->cols + spot / 2 : spot);
}

int site_owner(const struct site *site, int spot)
{
    return site_cell(site, spot) + 1;
}

int site_find(const struct site *site, int tile)
{
    int offset = board_find(site->board, tile) - site->origin;
    int cols = site->board->cols;
    return site->is_column ? offset % cols * 2 + offset / cols : offset;
}

static int spots_apart(const struct site *site, int one, int other)
{
    return abs(one / site->width - other / site->width) +
           abs(one % site->width - other % site->width);
}

// Lists the spots beside this one that are not placed, and returns how many there are.
static int list_neighbours(const struct site *site, int spot, int neighbours[DIRECTION_COUNT])
{
    int count = 0;
    if (spot % site->width > 0 && spot > site->placed)
        neighbours[count++] = spot - 1;
    if (spot % site->width < site->width - 1)
        neighbours[count++] = spot + 1;
    if (spot - site->width >= site->placed)
        neighbours[count++] = spot - site->width;
    if (spot + site->width < site->width * site->height)
        neighbours[count++] = spot + site->width;
    return count;
}

// Searches breadth first from all the ends at once, so the gap heads for the nearest.
static int step_towards(const struct site *site, const int *ends, int end_count, int kept,
                        int other_kept)
{
    int gap = site_find(site, BOARD_GAP);
    bool is_seen[BOARD_MAX_CELLS] = {false};
    int queue[BOARD_MAX_CELLS];
    int length = 0;
    for (; length < end_count; length++) {
        queue[length] = ends[length];
        is_seen[ends[length]] = true;
    }
    for (int head = 0; head < length; head++) {
        int neighbours[DIRECTION_COUNT];
        int count = list_neighbours(site, queue[head], neighbours);
        for (int i = 0; i < count; i++) {
            int spot = neighbours[i];
            if (spot == gap)
                return queue[head];
            if (!is_seen[spot] && spot != kept && spot != other_kept)
                queue[length++] = spot;
            is_seen[spot] = true;
        }
    }
    abort(); // The method never shuts the gap in.
}

int site_lead_gap(const struct site *site, int target, int kept, int other_kept)
{
    return step_towards(site, &target, 1, kept, other_kept);
}

// Each move takes the tile nearer to its target, or the gap nearer to a spot in front of it.
int site_carry(const struct site *site, int from, int target, int kept)
{
    int gap = site_find(site, BOARD_GAP);
    int ahead[DIRECTION_COUNT];
    int count = list_neighbours(site, from, ahead);
    int ahead_count = 0;
    for (int i = 0; i < count; i++) {
        int spot = ahead[i];
        if (spot == kept || spots_apart(site, spot, target) > spots_apart(site, from, target))
            continue;
        if (spot == gap)
            return from;
        ahead[ahead_count++] = spot;
    }
    return step_towards(site, ahead, ahead_count, from, kept);
}
