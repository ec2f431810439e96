#include "server/store/result_fields.h"

#define MEMBER(name) (((struct result *)0)->name)
#define TEXT(name) RESULT_TEXT, offsetof(struct result, name), sizeof MEMBER(name)
// The member's own type picks the kind, so that the two cannot disagree.
#define KIND_OF(name) \
    _Generic(MEMBER(name), bool \
             : RESULT_BOOL, int \
             : RESULT_INT, unsigned \
             : RESULT_INT, int64_t \
             : RESULT_INT64)
#define NUMBER(name, most) KIND_OF(name), offsetof(struct result, name), most

enum {
    IN_RESULTS = COLUMNS_TO_SAVE | COLUMNS_TO_LOAD,
    IN_BOTH = IN_RESULTS | COLUMNS_OF_PARKED,
};

// Nodes send the fields in this order, so a released row never moves.
const struct result_field result_fields[] = {
    {"id", IN_RESULTS, TEXT(id.text)},
    // `results` holds the player's number, and `players` the digest.
    {"digest", COLUMNS_TO_LOAD | COLUMNS_OF_PARKED, TEXT(player.text)},
    {"name", IN_BOTH, TEXT(name)},
    {"seed", IN_BOTH, TEXT(deal.seed)},
    {"daily", IN_BOTH, TEXT(daily)},
    {"reason", IN_BOTH, TEXT(reason)},
    {"rows", IN_BOTH, NUMBER(deal.rows, BOARD_MAX_SIDE)},
    {"cols", IN_BOTH, NUMBER(deal.cols, BOARD_MAX_SIDE)},
    {"shuffle", IN_BOTH, NUMBER(deal.shuffle, SHUFFLE_MAX)},
    {"moves", IN_BOTH, NUMBER(moves, NUMBER_MAX)},
    {"elapsed_ms", IN_BOTH, NUMBER(elapsed_ms, NUMBER_MAX)},
    {"total_ms", IN_BOTH, NUMBER(total_ms, NUMBER_MAX)},
    {"unix_ms", IN_BOTH, NUMBER(unix_ms, NUMBER_MAX)},
    {"averaged", IN_RESULTS, NUMBER(is_averaged, true)},
    {"size_rank", IN_RESULTS, NUMBER(size_rank, RANK_BY_BOTH)},
    {"seed_rank", IN_RESULTS, NUMBER(seed_rank, RANK_BY_BOTH)},
    {"", 0, RESULT_HAS_HISTORY}, // only between nodes; SQL has NULL for this
    {"start", IN_BOTH, RESULT_START},
    {"record", IN_BOTH, RESULT_HISTORY},
    {"contest", IN_BOTH, NUMBER(is_contest, true)},
    {"program", IN_BOTH, NUMBER(is_by_program, true)},
    {"series", IN_BOTH, NUMBER(deal.series, MARATHON_MAX)},
    {"challenge", IN_BOTH, TEXT(challenge.text)},
    {NULL},
};

int64_t result_field_number(const struct result *result, const struct result_field *field)
{
    const void *member = (const char *)result + field->offset;
    if (field->kind == RESULT_BOOL)
        return *(const bool *)member;
    return field->kind == RESULT_INT ? *(const int *)member : *(const int64_t *)member;
}

void result_field_set_number(struct result *result, const struct result_field *field,
                             int64_t number)
{
    void *member = (char *)result + field->offset;
    if (field->kind == RESULT_BOOL)
        *(bool *)member = number != 0;
    else if (field->kind == RESULT_INT)
        *(int *)member = (int)number;
    else
        *(int64_t *)member = number;
}
