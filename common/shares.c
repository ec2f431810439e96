#include "common/shares.h"

#include <stdlib.h>

#include "common/memory.h"

enum {
    ADDRESS_DIGITS = 16
};

struct address_key {
    char text[ADDRESS_DIGITS + 1];
};

static struct address_key key_of(uint64_t address)
{
    struct address_key key = {0};
    for (int i = 0; i < ADDRESS_DIGITS; i++, address >>= 4)
        key.text[i] = (char)('a' + (address & 0xf));
    return key;
}

struct share *shares_find(const struct shares *shares, uint64_t address)
{
    struct index_entry *entry = index_find(&shares->by_address, key_of(address).text);
    return entry ? CONTAINER_OF(entry, struct share, by_address) : NULL;
}

static struct share *find_or_add(struct shares *shares, uint64_t address)
{
    struct share *share = shares_find(shares, address);
    if (share)
        return share;
    share = memory_zeroed(sizeof *share);
    *share = (struct share){.shares = shares, .address = address, .used = shares->least_used};
    TAILQ_INIT(&share->portions);
    TAILQ_INIT(&share->line);
    index_add(&shares->by_address, &share->by_address, key_of(address).text);
    shares->count++;
    return share;
}

static void destroy(struct share *share)
{
    struct shares *shares = share->shares;
    index_remove(&shares->by_address, &share->by_address);
    heap_remove(&shares->by_held, &share->by_held);
    free(share);
    if (--shares->count == 0) {
        heap_free(&shares->by_held);
        heap_free(&shares->by_used);
    }
}

// A heap gives the least, so the amount goes in with its sign turned.
static void set_amount(struct portion *portion, int64_t amount)
{
    struct share *share = portion->share;
    share->held += amount - portion->amount;
    share->shares->held += amount - portion->amount;
    portion->amount = amount;
    heap_set(&share->shares->by_held, &share->by_held, -share->held);
}

void shares_take(struct shares *shares, struct portion *portion, uint64_t address, int64_t amount)
{
    if (!portion->share || portion->share->address != address) {
        portion_release(portion);
        portion->share = find_or_add(shares, address);
        TAILQ_INSERT_TAIL(&portion->share->portions, portion, in_share);
    }
    set_amount(portion, amount);
}

void portion_release(struct portion *portion)
{
    struct share *share = portion->share;
    if (!share)
        return;
    portion_set_waiting(portion, false);
    set_amount(portion, 0);
    TAILQ_REMOVE(&share->portions, portion, in_share);
    portion->share = NULL;
    if (TAILQ_EMPTY(&share->portions))
        destroy(share);
}

int64_t shares_held_by(const struct shares *shares, uint64_t address)
{
    const struct share *share = shares_find(shares, address);
    return share ? share->held : 0;
}

struct share *shares_largest(const struct shares *shares)
{
    struct heap_entry *entry = heap_least(&shares->by_held);
    return entry ? CONTAINER_OF(entry, struct share, by_held) : NULL;
}

bool shares_has_room(const struct shares *shares, uint64_t address, int64_t limit)
{
    return shares_held_by(shares, address) < limit - shares->held;
}

static void catch_up(struct share *share)
{
    if (share->used < share->shares->least_used)
        share->used = share->shares->least_used;
}

static void sort_by_used(struct share *share)
{
    if (TAILQ_EMPTY(&share->line))
        heap_remove(&share->shares->by_used, &share->by_used);
    else
        heap_set(&share->shares->by_used, &share->by_used, share->used);
}

void portion_set_waiting(struct portion *portion, bool is_waiting)
{
    if (portion->is_waiting == is_waiting)
        return;
    struct share *share = portion->share;
    portion->is_waiting = is_waiting;
    if (is_waiting) {
        catch_up(share);
        TAILQ_INSERT_TAIL(&share->line, portion, in_line);
    } else {
        TAILQ_REMOVE(&share->line, portion, in_line);
    }
    sort_by_used(share);
}

struct portion *shares_next_turn(const struct shares *shares)
{
    struct heap_entry *entry = heap_least(&shares->by_used);
    return entry ? TAILQ_FIRST(&CONTAINER_OF(entry, struct share, by_used)->line) : NULL;
}

void portion_charge(struct portion *portion, int64_t time)
{
    struct share *share = portion->share;
    struct shares *shares = share->shares;
    catch_up(share);
    const struct heap_entry *next = heap_least(&shares->by_used);
    if (!next || share->used <= next->key)
        shares->least_used = share->used;
    share->used += time;
    sort_by_used(share);
}
