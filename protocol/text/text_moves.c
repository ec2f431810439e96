#include "protocol/text/text_moves.h"

#include "common/ascii.h"
#include "common/path.h"

static const char separators[] = " \t,;";

static bool read_tiles(const char *line, struct arena *arena, struct move_request *move)
{
    int64_t *tiles = arena_take(arena, (strlen(line) / 2 + 1) * sizeof *tiles);
    size_t count = 0;
    for (line += strspn(line, separators); *line; line += strspn(line, separators)) {
        if (!ascii_is_digit(*line))
            return false;
        tiles[count++] = ascii_read_number(&line);
    }
    if (count == 0)
        return false;
    move->typed_tiles = (struct list){tiles, count};
    return true;
}

// Terminals send ESC [ A, or ESC O A in application mode. Returns the move's letter, or 0.
static char read_arrow(const char **cursor)
{
    const char *key = *cursor;
    if (key[0] != '\x1b' || (key[1] != '[' && key[1] != 'O') || key[2] < 'A' || key[2] > 'D')
        return 0;
    *cursor += 3;
    return "UDRL"[key[2] - 'A'];
}

static char read_direction_word(const char **cursor)
{
    char word[sizeof "right"] = {0};
    size_t length = strcspn(*cursor, " \t,;\x1b");
    enum direction direction = DIRECTION_UP;
    if (length >= sizeof word || !direction_from_word(memcpy(word, *cursor, length), &direction))
        return 0;
    *cursor += length;
    return word[0];
}

// Rewrites words and arrows as letters, and leaves it to the notation to judge the rest.
static bool read_directions(const char *line, struct arena *arena, struct move_request *move)
{
    char *notation = arena_take(arena, strlen(line) + 1);
    size_t length = 0;
    bool starts_word = true;
    while (*line) {
        char letter = read_arrow(&line);
        if (!letter && starts_word)
            letter = read_direction_word(&line);
        starts_word = letter || strchr(separators, *line);
        if (!letter)
            letter = *line++;
        notation[length++] = (char)(letter == ';' ? ' ' : letter);
    }
    notation[length] = '\0';

    struct problem ignored;
    if (!path_check_notation(notation, &ignored))
        return false;

    // A lone move goes as a direction, whose refusal does not speak of steps.
    const char *rest = notation;
    struct path_run run;
    if (path_read_run(&rest, &run) && run.count == 1 && !*ascii_skip_space(rest))
        move->dir = direction_words[run.direction];
    else
        move->path = notation;
    return true;
}

bool text_read_moves(const char *line, struct arena *arena, struct move_request *move)
{
    return read_tiles(line, arena, move) || read_directions(line, arena, move);
}
