#include "protocol/messages/request.h"

#include <stdio.h>

struct shape size_fields_shape(struct size_fields fields)
{
    return (struct shape){.rows = (int)(fields.size ? fields.size : fields.rows),
                          .cols = (int)(fields.size ? fields.size : fields.cols)};
}

struct deal deal_fields_read(const struct deal_fields *fields)
{
    struct shape asked = size_fields_shape(fields->size);
    struct deal deal = {.rows = asked.rows ? asked.rows : BOARD_DEFAULT_SIDE,
                        .cols = asked.cols ? asked.cols : BOARD_DEFAULT_SIDE};
    deal.shuffle =
        fields->easy.value ? deal_easy_shuffle(deal.rows, deal.cols) : (int)fields->shuffle.value;
    if (fields->seed)
        snprintf(deal.seed, sizeof deal.seed, "%s", fields->seed);
    return deal;
}
