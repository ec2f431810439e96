#include "server/net/lines.h"

#include "protocol/messages/values.h"

enum {
    CTRL_C = 0x03,
    CTRL_D = 0x04,
    BACKSPACE = 0x08,
};

// RFC 854, RFC 860 (timing mark) and RFC 1184 (end of file).
enum {
    TELNET_TIMING_MARK = 6,
    TELNET_EOF = 236,
    TELNET_SE = 240,
    TELNET_INTERRUPT = 244,
    TELNET_SB = 250,
    TELNET_WILL = 251,
    TELNET_WONT = 252,
    TELNET_DO = 253,
    TELNET_DONT = 254,
    TELNET_IAC = 255,
    TELNET_MAX_SUBNEGOTIATION = 64,
};

enum telnet_state {
    IN_DATA,
    AFTER_IAC,
    AFTER_VERB,
    IN_SUBNEGOTIATION
};

static bool is_line_end(uint8_t byte)
{
    return byte == '\n' || byte == '\r';
}

static void append(struct line_reader *reader, const void *bytes, size_t length,
                   struct scanned *scanned)
{
    if (reader->is_discarding)
        return;
    if (reader->partial.length + length <= REQUEST_MAX_BYTES) {
        buffer_add(&reader->partial, bytes, length);
        return;
    }
    buffer_free(&reader->partial);
    reader->is_discarding = true;
    scanned->kind = SCAN_TOO_LONG;
}

static void end_line(struct line_reader *reader, struct scanned *scanned)
{
    if (!reader->is_discarding) {
        scanned->kind = SCAN_LINE;
        scanned->bytes = reader->partial.bytes;
        scanned->length = reader->partial.length;
        reader->was_delivered = true;
    }
    reader->is_discarding = false;
}

static void erase_character(struct buffer *line)
{
    while (line->length > 0 && (line->bytes[--line->length] & 0xc0) == 0x80)
        continue;
}

static void take_data(struct line_reader *reader, uint8_t byte, struct scanned *scanned)
{
    bool is_line_start = reader->partial.length == 0 && !reader->is_discarding;
    if (is_line_end(byte)) {
        scanned->ended_with_cr = reader->after_cr = byte == '\r';
        end_line(reader, scanned);
    } else if (byte == TELNET_IAC) {
        reader->telnet_state = AFTER_IAC;
    } else if (byte == BACKSPACE) {
        erase_character(&reader->partial);
    } else if ((byte == CTRL_C || byte == CTRL_D) && is_line_start) {
        scanned->kind = SCAN_HANG_UP;
    } else {
        append(reader, &byte, 1, scanned);
    }
}

static void answer(struct scanned *scanned, enum scan_kind kind, uint8_t verb, uint8_t option)
{
    memcpy(scanned->answer, (uint8_t[]){TELNET_IAC, verb, option}, sizeof scanned->answer);
    scanned->kind = kind;
    scanned->bytes = scanned->answer;
    scanned->length = sizeof scanned->answer;
}

// 0xff is also plain bad UTF-8. It must then stay in its line, to be refused, and must not swallow
// the line's end. So it counts as telnet only between lines.
static bool take_command(struct line_reader *reader, uint8_t byte, struct scanned *scanned)
{
    if (reader->partial.length > 0 || reader->is_discarding || byte < TELNET_EOF ||
        byte == TELNET_IAC || (byte == TELNET_SB && !reader->has_negotiated))
        return false;

    reader->telnet_verb = byte;
    reader->telnet_skipped = 0;
    // After an interrupt, telnet hides our goodbye until its timing mark is answered.
    if (byte == TELNET_INTERRUPT)
        answer(scanned, SCAN_HANG_UP, TELNET_WONT, TELNET_TIMING_MARK);
    else if (byte == TELNET_EOF)
        scanned->kind = SCAN_HANG_UP;
    else if (byte >= TELNET_SB)
        reader->telnet_state = byte == TELNET_SB ? IN_SUBNEGOTIATION : AFTER_VERB;
    return true;
}

// Declining every option leaves clients in line mode with local echo.
static bool take_option(struct line_reader *reader, uint8_t option, struct scanned *scanned)
{
    if (is_line_end(option))
        return false;
    reader->has_negotiated = true;
    if (reader->telnet_verb == TELNET_WILL)
        answer(scanned, SCAN_NEGOTIATION, TELNET_DONT, option);
    else if (reader->telnet_verb == TELNET_DO)
        answer(scanned, SCAN_NEGOTIATION, TELNET_WONT, option);
    return true;
}

// False when the byte shows that this was no telnet command.
static bool take_telnet(struct line_reader *reader, uint8_t byte, struct scanned *scanned)
{
    enum telnet_state state = reader->telnet_state;
    reader->telnet_state = IN_DATA;
    if (state == AFTER_IAC)
        return take_command(reader, byte, scanned);
    if (state == AFTER_VERB)
        return take_option(reader, byte, scanned);
    if (byte != TELNET_SE && ++reader->telnet_skipped < TELNET_MAX_SUBNEGOTIATION)
        reader->telnet_state = IN_SUBNEGOTIATION;
    return true;
}

static void keep_stray_iac(struct line_reader *reader, struct scanned *scanned)
{
    append(reader, &(uint8_t){TELNET_IAC}, 1, scanned);
}

// Returns how many bytes it used: 0 asks to be given the same byte again.
static size_t take_byte(struct line_reader *reader, uint8_t byte, struct scanned *scanned)
{
    bool ends_cr_pair = reader->after_cr && (byte == '\n' || byte == '\0');
    reader->after_cr = false;
    if (ends_cr_pair)
        return 1;
    if (reader->telnet_state == IN_DATA) {
        take_data(reader, byte, scanned);
    } else if (!take_telnet(reader, byte, scanned)) {
        keep_stray_iac(reader, scanned);
        return 0;
    }
    return 1;
}

static size_t count_plain(const char *bytes, size_t length)
{
    size_t count = 0;
    while (count < length && (uint8_t)bytes[count] >= ' ' && (uint8_t)bytes[count] != TELNET_IAC)
        count++;
    return count;
}

// Nearly every line arrives whole and plain, and is then handed out where it lies.
static bool is_whole_line(const struct line_reader *reader, const char *bytes, size_t length,
                          size_t plain)
{
    return reader->partial.length == 0 && !reader->is_discarding && plain < length &&
           plain <= REQUEST_MAX_BYTES && is_line_end((uint8_t)bytes[plain]);
}

size_t line_reader_scan(struct line_reader *reader, const char *bytes, size_t length,
                        struct scanned *scanned)
{
    line_reader_release(reader);
    *scanned = (struct scanned){.kind = SCAN_NOTHING};
    size_t used = 0;
    while (used < length && scanned->kind == SCAN_NOTHING) {
        size_t plain =
            reader->telnet_state == IN_DATA ? count_plain(bytes + used, length - used) : 0;
        if (plain == 0) {
            used += take_byte(reader, (uint8_t)bytes[used], scanned);
        } else if (is_whole_line(reader, bytes + used, length - used, plain)) {
            reader->after_cr = bytes[used + plain] == '\r';
            *scanned = (struct scanned){SCAN_LINE, bytes + used, plain, reader->after_cr};
            used += plain + 1;
        } else {
            reader->after_cr = false;
            append(reader, bytes + used, plain, scanned);
            used += plain;
        }
    }
    return used;
}

void line_reader_finish(struct line_reader *reader, struct scanned *scanned)
{
    line_reader_release(reader);
    *scanned = (struct scanned){.kind = SCAN_NOTHING};
    if (reader->telnet_state == AFTER_IAC)
        keep_stray_iac(reader, scanned);
    reader->telnet_state = IN_DATA;
    if (reader->partial.length > 0)
        end_line(reader, scanned);
}

void line_reader_release(struct line_reader *reader)
{
    if (reader->was_delivered)
        buffer_free(&reader->partial);
    reader->was_delivered = false;
}

void line_reader_free(struct line_reader *reader)
{
    buffer_free(&reader->partial);
}
