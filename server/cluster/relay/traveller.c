#include "server/cluster/relay/traveller.h"

#include "server/cluster/redis/wire.h"

void traveller_add(struct buffer *out, const struct traveller *traveller)
{
    wire_add_text(out, traveller->token);
    wire_add_text(out, traveller->unclaimed_key);
    int64_t numbers[] = {traveller->seq,        traveller->start_seq,  traveller->requests,
                         traveller->origin,     traveller->is_muted,   traveller->is_seed_secret,
                         traveller->is_race,    traveller->is_stopped, traveller->is_assisted,
                         traveller->has_undone, traveller->is_filed};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        varint_add(out, (uint64_t)numbers[i]);
    wire_add_result(out, &traveller->so_far);
}

struct traveller traveller_read(struct varint_reader *reader)
{
    struct traveller traveller = {0};
    wire_read_text(reader, traveller.token, sizeof traveller.token);
    wire_read_text(reader, traveller.unclaimed_key, sizeof traveller.unclaimed_key);
    traveller.seq = (int64_t)varint_read(reader, NUMBER_MAX);
    traveller.start_seq = (int64_t)varint_read(reader, NUMBER_MAX);
    traveller.requests = (int64_t)varint_read(reader, NUMBER_MAX);
    traveller.origin = (enum unranked)varint_read(reader, UNRANKED_COUNT - 1);
    bool *flags[] = {&traveller.is_muted,   &traveller.is_seed_secret, &traveller.is_race,
                     &traveller.is_stopped, &traveller.is_assisted,    &traveller.has_undone,
                     &traveller.is_filed};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        *flags[i] = varint_read(reader, true);
    traveller.so_far = wire_read_result(reader);
    return traveller;
}
