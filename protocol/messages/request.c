#include "protocol/messages/request.h"

#include <stdio.h>

#include "protocol/messages/table.h"

static const void *copy(struct arena *arena, const void *bytes, size_t length)
{
    return bytes ? memcpy(arena_take(arena, length), bytes, length) : NULL;
}

static const char *copy_text(struct arena *arena, const char *text)
{
    return text ? arena_copy_text(arena, text, strlen(text)) : NULL;
}

struct request request_clone(const struct request *request, struct arena *arena)
{
    struct request clone = *request;
    clone.id.text = copy_text(arena, clone.id.text);
    if (clone.type == REQUEST_MOVE)
        clone.as.move.typed_tiles = (struct list){0};

    const struct field_list *fields = &request_table[request->type].fields;
    for (size_t i = 0; i < fields->count; i++) {
        void *value = (char *)&clone.as + fields->items[i].offset;
        if (fields->items[i].kind == FIELD_TEXT) {
            const char **text = value;
            *text = copy_text(arena, *text);
        } else if (fields->items[i].kind == FIELD_TILES) {
            struct tiles *tiles = value;
            tiles->cells = copy(arena, tiles->cells, tiles->count * sizeof *tiles->cells);
        } else if (fields->items[i].kind == FIELD_NUMBERS) {
            struct numbers *list = value;
            list->values = copy(arena, list->values, list->count * sizeof *list->values);
        }
    }
    return clone;
}

struct shape size_fields_shape(struct size_fields fields)
{
    return (struct shape){.rows = (int)(fields.size ? fields.size : fields.rows),
                          .cols = (int)(fields.size ? fields.size : fields.cols)};
}

struct shape size_fields_or_default(struct size_fields fields)
{
    struct shape asked = size_fields_shape(fields);
    return (struct shape){.rows = asked.rows ? asked.rows : BOARD_DEFAULT_SIDE,
                          .cols = asked.cols ? asked.cols : BOARD_DEFAULT_SIDE};
}

struct deal deal_fields_read(const struct deal_fields *fields)
{
    struct shape size = size_fields_or_default(fields->size);
    struct deal deal = {.rows = size.rows, .cols = size.cols};
    deal.shuffle =
        fields->easy.value ? deal_easy_shuffle(deal.rows, deal.cols) : (int)fields->shuffle.value;
    if (fields->seed)
        snprintf(deal.seed, sizeof deal.seed, "%s", fields->seed);
    deal.series =
        series_fields_read((struct series_fields){fields->marathon.value, fields->relay.value});
    return deal;
}

struct deal_fields deal_fields_of(const struct deal *deal)
{
    struct series_fields series = series_fields_of(deal->series);
    return (struct deal_fields){.size = {.rows = deal->rows, .cols = deal->cols},
                                .seed = deal->seed[0] ? deal->seed : NULL,
                                .shuffle = {deal->shuffle > 0, deal->shuffle},
                                .marathon = {series.marathon > 0, series.marathon},
                                .relay = {series.relay, series.relay}};
}

bool deal_fields_has_any(const struct deal_fields *fields)
{
    struct shape shape = size_fields_shape(fields->size);
    return shape.rows || shape.cols || fields->seed || fields->shuffle.given ||
           fields->easy.given || fields->marathon.given || fields->relay.given;
}
