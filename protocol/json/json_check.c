#include "protocol/json/json_check.h"

#include "common/ascii.h"
#include "protocol/messages/label.h"
#include "protocol/messages/values.h"

enum {
    END = -1
};

struct scan {
    const char *start;
    const char *at;
    const char *end;
    const char *key; // of the outermost member being read
    size_t key_length;
    enum json_verdict verdict;
    struct problem *problem;
};

static int peek(const struct scan *scan)
{
    return scan->at < scan->end ? (unsigned char)*scan->at : END;
}

static bool accept(struct scan *scan, char wanted)
{
    if (peek(scan) != wanted)
        return false;
    scan->at++;
    return true;
}

static inline void skip_space(struct scan *scan)
{
    while (peek(scan) <= ' ' &&
           (accept(scan, ' ') || accept(scan, '\t') || accept(scan, '\n') || accept(scan, '\r')))
        continue;
}

static bool expected(struct scan *scan, const char *what)
{
    scan->verdict = JSON_BROKEN;
    if (peek(scan) == END)
        return REFUSE(scan->problem, ERROR_BAD_JSON,
                      "The JSON ends too soon: expected %s. Send one whole object on one line.",
                      what);
    return REFUSE(scan->problem, ERROR_BAD_JSON, "Invalid JSON at byte %td, \"%s\": expected %s.",
                  scan->at - scan->start + 1,
                  excerpt_of_bytes(scan->at, (size_t)(scan->end - scan->at)).text, what);
}

static void note_bad_text(struct scan *scan, enum error_code code, const char *fault, bool is_nul)
{
    struct excerpt key = excerpt_of_bytes(scan->key, scan->key_length);
    if (scan->verdict == JSON_SOUND) {
        scan->verdict = JSON_BAD_TEXT;
        if (scan->key)
            problem_set(scan->problem, code, "\"%s\" holds %s. Remove it.", key.text, fault);
        else
            problem_set(scan->problem, code, "The JSON holds %s. Remove it.", fault);
    }
    // A key with an escape in it may spell "id" too, as may one that a NUL cuts short.
    if (scan->key ? ascii_equal_fold(key.text, "id") || strchr(key.text, '\\') : is_nul)
        scan->verdict = JSON_BROKEN;
}

static bool scan_code_unit(struct scan *scan, unsigned *unit)
{
    static const char digits[] = "0123456789abcdef";
    *unit = 0;
    for (int i = 0; i < 4; i++, scan->at++) {
        const char *digit = peek(scan) > 0 ? strchr(digits, ascii_lower(*scan->at)) : NULL;
        if (!digit)
            return expected(scan, "four hex digits after \\u");
        *unit = *unit * 16 + (unsigned)(digit - digits);
    }
    return true;
}

static bool is_low_surrogate(unsigned unit)
{
    return unit >= 0xdc00 && unit <= 0xdfff;
}

static bool scan_escape(struct scan *scan)
{
    if (peek(scan) > 0 && strchr("\"\\/bfnrt", *scan->at))
        return accept(scan, *scan->at);
    if (!accept(scan, 'u'))
        return expected(scan, "one of \" \\ / b f n r t u after a backslash");

    unsigned unit = 0;
    if (!scan_code_unit(scan, &unit))
        return false;
    if (unit == 0)
        note_bad_text(scan, ERROR_BAD_REQUEST, "a NUL character", true);
    if (is_low_surrogate(unit))
        return expected(scan, "a high surrogate before the low one");
    if (unit >= 0xd800 && unit <= 0xdbff &&
        !(accept(scan, '\\') && accept(scan, 'u') && scan_code_unit(scan, &unit) &&
          is_low_surrogate(unit)))
        return expected(scan, "a low surrogate after the high one");
    return true;
}

static void scan_character(struct scan *scan)
{
    size_t length = 1;
    if (peek(scan) == 0)
        note_bad_text(scan, ERROR_BAD_JSON, "a NUL byte", true);
    else if (peek(scan) < ' ')
        note_bad_text(scan, ERROR_BAD_JSON, "an unescaped control character", false);
    else if (peek(scan) >= 0x80)
        length = utf8_character_length(scan->at, (size_t)(scan->end - scan->at));

    if (length == 0)
        note_bad_text(scan, ERROR_BAD_JSON, "invalid UTF-8", false);
    scan->at += length ? length : 1;
}

static void skip_plain_ascii(struct scan *scan)
{
    const char *at = scan->at;
    while (at < scan->end && *at >= ' ' && *at <= '~' && *at != '"' && *at != '\\')
        at++;
    scan->at = at;
}

static bool scan_string(struct scan *scan)
{
    if (!accept(scan, '"'))
        return expected(scan, "a name in double quotes");
    for (skip_plain_ascii(scan); !accept(scan, '"'); skip_plain_ascii(scan)) {
        if (peek(scan) == END)
            return expected(scan, "a closing double quote");
        if (!accept(scan, '\\'))
            scan_character(scan);
        else if (!scan_escape(scan))
            return false;
    }
    return true;
}

static bool scan_digits(struct scan *scan)
{
    const char *first = scan->at;
    while (peek(scan) != END && ascii_is_digit(*scan->at))
        scan->at++;
    return scan->at > first || expected(scan, "a digit");
}

static bool scan_number(struct scan *scan)
{
    accept(scan, '-');
    if (!accept(scan, '0') && !scan_digits(scan))
        return false;
    if (accept(scan, '.') && !scan_digits(scan))
        return false;
    if (!accept(scan, 'e') && !accept(scan, 'E'))
        return true;
    if (!accept(scan, '+'))
        accept(scan, '-');
    return scan_digits(scan);
}

static bool accept_word(struct scan *scan, const char *word)
{
    size_t length = strlen(word);
    if ((size_t)(scan->end - scan->at) < length || memcmp(scan->at, word, length) != 0)
        return false;
    scan->at += length;
    return true;
}

static bool scan_key(struct scan *scan, bool outermost)
{
    skip_space(scan);
    const char *quote = scan->at;
    if (outermost) {
        scan->key = NULL;
        scan->key_length = 0;
    }
    if (!scan_string(scan))
        return false;
    if (outermost) {
        scan->key = quote + 1;
        scan->key_length = (size_t)(scan->at - quote) - 2;
    }
    skip_space(scan);
    return accept(scan, ':') || expected(scan, "a colon");
}

static bool scan_value(struct scan *scan, int depth);

static bool scan_members(struct scan *scan, char closer, int depth)
{
    if (depth > JSON_MAX_DEPTH) {
        scan->verdict = JSON_BROKEN;
        return REFUSE(scan->problem, ERROR_BAD_JSON,
                      "The JSON nests more than %d deep. No message needs that.", JSON_MAX_DEPTH);
    }
    skip_space(scan);
    if (accept(scan, closer))
        return true;
    do {
        if ((closer == '}' && !scan_key(scan, depth == 1)) || !scan_value(scan, depth))
            return false;
        skip_space(scan);
    } while (accept(scan, ','));
    return accept(scan, closer) || expected(scan, closer == '}' ? "a comma or }" : "a comma or ]");
}

static bool scan_value(struct scan *scan, int depth)
{
    skip_space(scan);
    if (accept(scan, '{'))
        return scan_members(scan, '}', depth + 1);
    if (accept(scan, '['))
        return scan_members(scan, ']', depth + 1);
    if (peek(scan) == '"')
        return scan_string(scan);
    if (peek(scan) == '-' || (peek(scan) != END && ascii_is_digit(*scan->at)))
        return scan_number(scan);
    return accept_word(scan, "true") || accept_word(scan, "false") || accept_word(scan, "null") ||
           expected(scan, "a value, with text in double quotes");
}

enum json_verdict json_check(const char *bytes, size_t length, struct problem *problem)
{
    struct scan scan = {.start = bytes, .at = bytes, .end = bytes + length, .problem = problem};
    if (scan_value(&scan, 0)) {
        skip_space(&scan);
        if (peek(&scan) != END)
            expected(&scan, "the end of the line, since a line holds one object");
    }
    return scan.verdict;
}
