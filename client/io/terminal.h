// Taking over the terminal, and giving it back however the program ends.
#pragma once

#include <stdbool.h>

struct window {
    int rows;
    int cols;
};

// Whether both ends are a terminal that can be drawn on.
bool terminal_is_usable(void);
bool terminal_wants_colour(void);
bool terminal_has_unicode(void);
struct window terminal_window(void);

// Each is safe to repeat. From the first entry on, exit() and fatal signals leave too.
void terminal_enter(void);
void terminal_leave(void);

// Leaves, stops the process as Ctrl-Z does, and returns when it is continued.
void terminal_suspend(void);
