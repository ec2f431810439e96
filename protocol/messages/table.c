#include "protocol/messages/table.h"

#include <inttypes.h>

#include "common/ascii.h"

const struct message_spec *table_find(const struct message_spec *table, size_t count,
                                      const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (ascii_equal_fold(name, table[i].name))
            return &table[i];
    return NULL;
}

const struct message_spec *table_find_command(const char *name_or_alias)
{
    for (size_t i = 0; i < REQUEST_TYPE_COUNT; i++)
        if (request_table[i].alias && ascii_equal_fold(name_or_alias, request_table[i].alias))
            return &request_table[i];
    return table_find(request_table, REQUEST_TYPE_COUNT, name_or_alias);
}

const struct field *field_find(const struct field_list *fields, const char *name)
{
    for (size_t i = 0; i < fields->count; i++)
        if (ascii_equal_fold(name, fields->items[i].name))
            return &fields->items[i];
    return NULL;
}

static void describe_text(const struct field *field, struct buffer *out)
{
    if (field->choices) {
        size_t count = 0;
        while (field->choices[count])
            count++;
        for (size_t i = 0; i < count; i++) {
            buffer_add_list_separator(out, i, count);
            buffer_add_text(out, field->choices[i]);
        }
    } else if (field->form == TEXT_SEED) {
        buffer_printf(out, "text of 1 to %" PRId64 " bytes, or a whole number", field->max);
    } else if (field->form == TEXT_LABEL) {
        buffer_printf(out, "text of %" PRId64 " to %" PRId64 " characters",
                      field->min ? field->min : 1, field->max);
    } else {
        buffer_add_text(out, "text");
    }
}

void field_describe(const struct field *field, struct buffer *out)
{
    switch (field->kind) {
    case FIELD_INT:
    case FIELD_MAYBE_INT:
        buffer_add_text(out, "a whole number");
        if (field->max)
            buffer_printf(out, " from %" PRId64 " to %" PRId64, field->min, field->max);
        break;
    case FIELD_REAL:
        buffer_add_text(out, "a number");
        if (field->max)
            buffer_printf(out, " from %g to %g", (double)field->min / 1000,
                          (double)field->max / 1000);
        break;
    case FIELD_BOOL:
    case FIELD_MAYBE_BOOL:
        buffer_add_text(out, "true or false");
        break;
    case FIELD_TEXT:
        describe_text(field, out);
        break;
    case FIELD_TILES:
    case FIELD_NUMBERS:
        buffer_add_text(out, "a list of whole numbers");
        break;
    case FIELD_LIST:
        buffer_add_text(out, "a list of objects");
        break;
    }
}
