#include "tests/unit/check.h"

#include "common/memory.h"
#include "common/rng.h"
#include "common/shares.h"

enum {
    ADDRESSES = 5,
    PORTIONS = 40,
};

static void check_sums(const struct shares *shares, const struct portion *portions)
{
    int64_t held[ADDRESSES] = {0};
    int64_t total = 0;
    int64_t most = 0;
    for (int i = 0; i < PORTIONS; i++)
        if (portions[i].share)
            held[portions[i].share->address] += portions[i].amount;
    for (uint64_t address = 0; address < ADDRESSES; address++) {
        assert_int_equal(shares_held_by(shares, address), held[address]);
        total += held[address];
        most = held[address] > most ? held[address] : most;
    }
    assert_int_equal(shares->held, total);
    assert_int_equal(shares_largest(shares) ? shares_largest(shares)->held : 0, most);
}

static void the_sums_are_right_after_any_changes(void **state)
{
    (void)state;
    struct shares shares = {0};
    struct portion portions[PORTIONS] = {0};
    struct rng rng = {1};
    for (int step = 0; step < 20000; step++) {
        struct portion *portion = &portions[rng_below(&rng, PORTIONS)];
        if (rng_below(&rng, 3) == 0) {
            portion_release(portion);
        } else {
            shares_take(&shares, portion, (uint64_t)rng_below(&rng, ADDRESSES), rng_below(&rng, 9));
            portion_set_waiting(portion, rng_below(&rng, 2));
        }
        check_sums(&shares, portions);
    }
    for (int i = 0; i < PORTIONS; i++)
        portion_release(&portions[i]);
    assert_int_equal(shares.count, 0);
    assert_null(shares_next_turn(&shares));
}

static void each_address_in_turn_can_take_half_of_what_is_left(void **state)
{
    (void)state;
    struct shares shares = {0};
    struct portion portions[ADDRESSES] = {0};
    for (uint64_t address = 0; address < ADDRESSES; address++) {
        while (shares_has_room(&shares, address, 1024))
            shares_take(&shares, &portions[address], address, portions[address].amount + 1);
        assert_int_equal(portions[address].amount, 512 >> address);
    }
    for (int i = 0; i < ADDRESSES; i++)
        portion_release(&portions[i]);
}

// Every portion always wants another turn, and `used` adds up what each address gets.
static void take_turns(struct shares *shares, int turns, const int64_t *costs, int64_t *used)
{
    for (int i = 0; i < turns; i++) {
        struct portion *next = shares_next_turn(shares);
        portion_set_waiting(next, false);
        portion_set_waiting(next, true);
        portion_charge(next, costs[next->share->address]);
        used[next->share->address] += costs[next->share->address];
    }
}

static void time_is_equal_whatever_the_number_or_the_cost_of_requests(void **state)
{
    (void)state;
    struct shares shares = {0};
    struct portion portions[PORTIONS] = {0};
    const int64_t costs[] = {100, 1, 7};
    for (int i = 0; i < PORTIONS; i++) {
        shares_take(&shares, &portions[i], i < 2 ? (uint64_t)i + 1 : 0, 0);
        portion_set_waiting(&portions[i], i != 1);
    }
    int64_t used[3] = {0};
    take_turns(&shares, 10000, costs, used);
    assert_in_range(used[0], used[1] - 100, used[1] + 100);

    // An address that was quiet has no wait beyond a tie, but has saved up nothing.
    portion_set_waiting(&portions[1], true);
    int64_t later[3] = {0};
    take_turns(&shares, 3, costs, later);
    assert_int_not_equal(later[2], 0);
    take_turns(&shares, 10000, costs, later);
    assert_in_range(later[2], later[1] - 100, later[1] + 100);
    assert_in_range(later[0], later[1] - 200, later[1] + 200);
    for (int i = 0; i < PORTIONS; i++)
        portion_release(&portions[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sums_are_right_after_any_changes),
        cmocka_unit_test(each_address_in_turn_can_take_half_of_what_is_left),
        cmocka_unit_test(time_is_equal_whatever_the_number_or_the_cost_of_requests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
