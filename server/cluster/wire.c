#include "server/cluster/wire.h"

#include "protocol/messages/label.h"
#include "server/store/packing.h"

void wire_add_number(struct buffer *out, uint64_t number)
{
    packing_add_number(out, number);
}

uint64_t wire_number(struct reader *reader, uint64_t most)
{
    uint64_t number = 0;
    for (int shift = 0; !reader->is_broken && reader->length > 0 && shift < 64; shift += 7) {
        uint8_t byte = (uint8_t)*reader->bytes++;
        reader->length--;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80 && number <= most)
            return number;
        reader->is_broken = byte < 0x80;
    }
    reader->is_broken = true;
    return 0;
}

static int64_t wire_count(struct reader *reader)
{
    return (int64_t)wire_number(reader, NUMBER_MAX);
}

void wire_add_bytes(struct buffer *out, const void *bytes, size_t length)
{
    wire_add_number(out, length);
    buffer_add(out, bytes, length);
}

struct reader wire_bytes(struct reader *reader)
{
    size_t length = wire_number(reader, SIZE_MAX);
    reader->is_broken = reader->is_broken || length > reader->length;
    if (reader->is_broken)
        return (struct reader){"", 0, true};
    reader->bytes += length;
    reader->length -= length;
    return (struct reader){reader->bytes - length, length};
}

void wire_add_text(struct buffer *out, const char *text)
{
    wire_add_bytes(out, text, strlen(text));
}

void wire_text(struct reader *reader, char *text, size_t size)
{
    struct reader field = wire_bytes(reader);
    reader->is_broken = reader->is_broken || field.length >= size;
    size_t length = reader->is_broken ? 0 : field.length;
    memcpy(text, field.bytes, length);
    text[length] = '\0';
    label_scrub(text, false);
}

void wire_add_board(struct buffer *out, const struct board *board)
{
    wire_add_number(out, board ? board->rows : 0);
    wire_add_number(out, board ? board->cols : 0);
    for (int cell = 0; board && cell < board_cells(board); cell++)
        wire_add_number(out, board->tiles[cell]);
}

struct board *wire_board(struct reader *reader)
{
    int rows = (int)wire_number(reader, BOARD_MAX_SIDE);
    int cols = (int)wire_number(reader, BOARD_MAX_SIDE);
    uint16_t tiles[BOARD_MAX_CELLS];
    for (int cell = 0; cell < rows * cols; cell++)
        tiles[cell] = (uint16_t)wire_number(reader, BOARD_MAX_CELLS);
    struct problem ignored;
    return board_from_tiles(rows, cols, tiles, (size_t)rows * (size_t)cols, &ignored);
}

void wire_add_result(struct buffer *out, const struct result *result)
{
    const char *texts[] = {result->id.text,   result->player.text, result->name,
                           result->deal.seed, result->daily,       result->reason};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        wire_add_text(out, texts[i]);
    int64_t numbers[] = {result->deal.rows, result->deal.cols,      result->deal.shuffle,
                         result->moves,     result->elapsed_ms,     result->total_ms,
                         result->unix_ms,   result->is_averaged,    result->size_rank,
                         result->seed_rank, result->history != NULL};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        wire_add_number(out, (uint64_t)numbers[i]);

    wire_add_board(out, result->start);
    packing_add_moves(out, result);
}

static struct timed_move *read_record(struct reader *reader, int64_t moves)
{
    reader->is_broken = reader->is_broken || (size_t)moves > reader->length;
    if (reader->is_broken)
        return NULL;
    struct timed_move *record = memory_resize(NULL, (size_t)moves * sizeof *record);
    uint32_t ms = 0;
    for (int64_t i = 0; i < moves; i++) {
        uint32_t number = (uint32_t)wire_number(reader, UINT32_MAX);
        ms += number >> 2;
        record[i] = (struct timed_move){.direction = number & 3, .ms = ms};
    }
    return record;
}

struct result wire_result(struct reader *reader)
{
    struct result result = {0};
    wire_text(reader, result.id.text, sizeof result.id.text);
    wire_text(reader, result.player.text, sizeof result.player.text);
    wire_text(reader, result.name, sizeof result.name);
    wire_text(reader, result.deal.seed, sizeof result.deal.seed);
    wire_text(reader, result.daily, sizeof result.daily);
    wire_text(reader, result.reason, sizeof result.reason);
    result.deal.rows = (int)wire_number(reader, BOARD_MAX_SIDE);
    result.deal.cols = (int)wire_number(reader, BOARD_MAX_SIDE);
    result.deal.shuffle = (int)wire_number(reader, SHUFFLE_MAX);
    result.moves = wire_count(reader);
    result.elapsed_ms = wire_count(reader);
    result.total_ms = wire_count(reader);
    result.unix_ms = wire_count(reader);
    result.is_averaged = wire_number(reader, true);
    result.size_rank = (enum rank)wire_number(reader, RANK_BY_BOTH);
    result.seed_rank = (enum rank)wire_number(reader, RANK_BY_BOTH);
    bool has_record = wire_number(reader, true);

    result.start = wire_board(reader);
    if (result.start &&
        (result.start->rows != result.deal.rows || result.start->cols != result.deal.cols))
        reader->is_broken = true;
    if (has_record)
        result.history = read_record(reader, result.moves);
    return result;
}

void wire_add_traveller(struct buffer *out, const struct traveller *traveller)
{
    wire_add_text(out, traveller->token);
    wire_add_text(out, traveller->unclaimed_key);
    int64_t numbers[] = {traveller->seq,        traveller->start_seq,  traveller->requests,
                         traveller->origin,     traveller->is_muted,   traveller->is_seed_secret,
                         traveller->is_race,    traveller->is_stopped, traveller->is_assisted,
                         traveller->has_undone, traveller->is_filed};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        wire_add_number(out, (uint64_t)numbers[i]);
    wire_add_result(out, &traveller->so_far);
}

struct traveller wire_traveller(struct reader *reader)
{
    struct traveller traveller = {0};
    wire_text(reader, traveller.token, sizeof traveller.token);
    wire_text(reader, traveller.unclaimed_key, sizeof traveller.unclaimed_key);
    traveller.seq = wire_count(reader);
    traveller.start_seq = wire_count(reader);
    traveller.requests = wire_count(reader);
    traveller.origin = (enum unranked)wire_number(reader, UNRANKED_COUNT - 1);
    bool *flags[] = {&traveller.is_muted,   &traveller.is_seed_secret, &traveller.is_race,
                     &traveller.is_stopped, &traveller.is_assisted,    &traveller.has_undone,
                     &traveller.is_filed};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        *flags[i] = wire_number(reader, true);
    traveller.so_far = wire_result(reader);
    return traveller;
}
