#include "server/game/records/challenge.h"

struct challenge_response challenge_describe(const struct found_challenge *found,
                                             const struct digest *reader, int64_t unix_ms)
{
    const struct challenge *challenge = &found->challenge;
    bool is_open = challenge_is_open(challenge, unix_ms);
    return (struct challenge_response){
        .challenge = challenge->code.text,
        .rows = challenge->deal.rows,
        .cols = challenge->deal.cols,
        .shuffle = challenge->deal.shuffle,
        .series = series_fields_of(challenge->deal.series),
        .challenger = challenge_owner_name(found),
        .yours = digest_equal(&challenge->owner, reader),
        .closes_ms = is_open ? challenge->closes_unix_ms - unix_ms : 0,
        .answers = found->answers,
        .tried = found->is_tried,
        .daily = challenge->daily[0] ? challenge->daily : NULL,
    };
}
