#include "server/cluster/redis/wire.h"

#include "protocol/messages/label.h"
#include "server/store/packing.h"
#include "server/store/result_fields.h"

void wire_add_text(struct buffer *out, const char *text)
{
    varint_add_counted(out, text, strlen(text));
}

void wire_read_text(struct varint_reader *reader, char *text, size_t size)
{
    struct varint_reader field = varint_read_counted(reader);
    reader->is_broken = reader->is_broken || field.length >= size;
    size_t length = reader->is_broken ? 0 : field.length;
    memcpy(text, field.bytes, length);
    text[length] = '\0';
    label_scrub(text, false);
}

void wire_add_board(struct buffer *out, const struct board *board)
{
    varint_add(out, board ? board->rows : 0);
    varint_add(out, board ? board->cols : 0);
    packing_add_tiles(out, board);
}

struct board *wire_read_board(struct varint_reader *reader)
{
    int rows = (int)varint_read(reader, BOARD_MAX_SIDE);
    int cols = (int)varint_read(reader, BOARD_MAX_SIDE);
    return packing_read_tiles(reader, rows, cols);
}

void wire_add_result(struct buffer *out, const struct result *result)
{
    for (const struct result_field *field = result_fields; field->column; field++) {
        if (field->kind == RESULT_TEXT)
            wire_add_text(out, result_field_text(result, field));
        else if (field->kind == RESULT_HAS_HISTORY)
            varint_add(out, result->history != NULL);
        else if (field->kind == RESULT_START)
            wire_add_board(out, result->start);
        else if (field->kind == RESULT_HISTORY)
            packing_add_moves(out, result->history, result->moves);
        else
            varint_add(out, (uint64_t)result_field_number(result, field));
    }
}

struct result wire_read_result(struct varint_reader *reader)
{
    struct result result = {0};
    bool has_history = false;
    // An earlier release's result ends after the history, or after some later field. The fields
    // that it lacks stay zero.
    bool may_end = false;
    for (const struct result_field *field = result_fields;
         field->column && !(may_end && reader->length == 0); field++) {
        if (field->kind == RESULT_TEXT)
            wire_read_text(reader, (char *)&result + field->offset, field->most);
        else if (field->kind == RESULT_HAS_HISTORY)
            has_history = varint_read(reader, true);
        else if (field->kind == RESULT_START)
            result.start = wire_read_board(reader);
        else if (field->kind == RESULT_HISTORY)
            result.history = has_history ? packing_read_moves(reader, result.moves) : NULL;
        else
            result_field_set_number(&result, field, (int64_t)varint_read(reader, field->most));
        may_end = may_end || field->kind == RESULT_HISTORY;
    }
    if (result.start &&
        (result.start->rows != result.deal.rows || result.start->cols != result.deal.cols))
        reader->is_broken = true;
    return result;
}
