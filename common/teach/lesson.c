#include "common/teach/lesson.h"

// Most moves are of other tiles, which is what puzzles a beginner.
static struct short_text explain_carrying(const struct lesson *lesson, int carried)
{
    return lesson->tile == carried
               ? short_text("slide %d into the gap", carried)
               : short_text("bring the gap between %d and where it is going", carried);
}

struct short_text lesson_explain(const struct lesson *lesson)
{
    struct short_text line =
        short_text("%s %d", lesson->is_column ? "column" : "row", lesson->line + 1);
    int first = lesson->first;
    int second = lesson->second;
    const int *goal = lesson->goal;
    switch (lesson->aim) {
    case AIM_PLACE:
        return short_text("Tile %d goes into %s next: %s.", goal[0], line.text,
                          explain_carrying(lesson, goal[0]).text);
    case AIM_CLEAR:
        return short_text("Tiles %d and %d block each other, so first move %d aside: %s.", first,
                          second, second, explain_carrying(lesson, second).text);
    case AIM_PARK:
        return short_text("Tiles %d and %d go into %s together, so park %d where %d belongs: %s.",
                          first, second, line.text, first, second,
                          explain_carrying(lesson, first).text);
    case AIM_FETCH:
        return short_text("Tile %d is parked, so %d lines up %s it: %s.", first, second,
                          lesson->is_column ? "beside" : "under",
                          explain_carrying(lesson, second).text);
    case AIM_TURN_IN:
        if (lesson->tile == first || lesson->tile == second)
            return short_text("Tile %d can now slide into its place in %s.", lesson->tile,
                              line.text);
        return short_text("Tiles %d and %d are lined up: bring the gap round them into %s.", first,
                          second, line.text);
    default:
        return short_text("Only %d, %d and %d remain: move them round in a circle until they fit.",
                          goal[0], goal[1], goal[2]);
    }
}
