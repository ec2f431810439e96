#include "protocol/messages/label.h"

#include <string.h>
#include <utf8proc.h>

#include "common/memory.h"

enum {
    INVALID = -1,
    MAX_STACKED_MARKS = 4,
    BRAILLE_BLANK = 0x2800,
};

// Moves past one character, or past one byte of invalid UTF-8.
static utf8proc_int32_t next_character(const char **cursor)
{
    utf8proc_int32_t character = INVALID;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)*cursor,
                                               (utf8proc_ssize_t)strnlen(*cursor, 4), &character);
    *cursor += length > 0 ? length : 1;
    return length > 0 ? character : INVALID;
}

size_t utf8_character_length(const char *bytes, size_t available)
{
    utf8proc_int32_t character = INVALID;
    utf8proc_ssize_t length =
        utf8proc_iterate((const utf8proc_uint8_t *)bytes, (utf8proc_ssize_t)available, &character);
    return length > 0 ? (size_t)length : 0;
}

bool utf8_is_valid(const char *bytes, size_t length)
{
    for (size_t at = 0, step = 0; at < length; at += step) {
        step = utf8_character_length(bytes + at, length - at);
        if (step == 0)
            return false;
    }
    return true;
}

static bool changes_direction(utf8proc_int32_t character)
{
    // Unicode's Bidi_Control property, which utf8proc does not expose.
    return character == 0x061c || character == 0x200e || character == 0x200f ||
           (character >= 0x202a && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

static bool is_control(utf8proc_int32_t character)
{
    utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP;
}

static bool is_visible(utf8proc_int32_t character)
{
    return utf8proc_charwidth(character) > 0 && !utf8proc_get_property(character)->ignorable &&
           utf8proc_category(character) != UTF8PROC_CATEGORY_ZS && character != BRAILLE_BLANK;
}

const char *label_fault(const char *text)
{
    bool visible = false;
    int stacked = 0;
    while (*text) {
        utf8proc_int32_t character = next_character(&text);
        if (character == INVALID)
            return "is not valid UTF-8";
        if (is_control(character))
            return "holds a control character";
        if (changes_direction(character))
            return "holds a character that changes the direction of text";
        stacked = utf8proc_category(character) == UTF8PROC_CATEGORY_MN ? stacked + 1 : 0;
        if (stacked > MAX_STACKED_MARKS)
            return "piles too many marks on one letter";
        visible = visible || is_visible(character);
    }
    return visible ? NULL : "is blank";
}

void label_scrub(char *text, bool keep_newlines)
{
    for (const char *cursor = text; *cursor;) {
        size_t start = (size_t)(cursor - text);
        utf8proc_int32_t character = next_character(&cursor);
        if (character == '\n' && keep_newlines)
            continue;
        if (character == INVALID || is_control(character) || changes_direction(character))
            memset(text + start, '?', (size_t)(cursor - text) - start);
    }
}

size_t label_characters(const char *text)
{
    size_t count = 0;
    for (; *text; count++)
        next_character(&text);
    return count;
}

size_t label_fit_characters(const char *text, size_t characters)
{
    const char *end = text;
    for (; *end && characters > 0; characters--)
        next_character(&end);
    return (size_t)(end - text);
}

static int next_columns(const char **cursor)
{
    utf8proc_int32_t character = next_character(cursor);
    return character == INVALID ? 1 : utf8proc_charwidth(character);
}

size_t label_fit_columns(const char *text, int columns)
{
    const char *end = text;
    for (const char *next = text; *next && (columns -= next_columns(&next)) >= 0;)
        end = next;
    return (size_t)(end - text);
}

int label_columns(const char *text)
{
    int columns = 0;
    while (*text)
        columns += next_columns(&text);
    return columns;
}

static bool is_blank(utf8proc_int32_t character)
{
    return utf8proc_category(character) == UTF8PROC_CATEGORY_ZS || character == BRAILLE_BLANK;
}

char *label_key(const char *text)
{
    char *key = memory_check(utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)text));
    size_t length = 0;
    bool owes_space = false;
    for (const char *start = key, *end = key; *start; start = end) {
        if (is_blank(next_character(&end))) {
            owes_space = length > 0;
            continue;
        }
        if (owes_space)
            key[length++] = ' ';
        owes_space = false;
        memmove(key + length, start, (size_t)(end - start));
        length += (size_t)(end - start);
    }
    key[length] = '\0';
    return key;
}
