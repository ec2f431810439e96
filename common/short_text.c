#include "common/short_text.h"

#include <stdarg.h>
#include <stdio.h>

struct short_text short_text(const char *format, ...)
{
    struct short_text made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}
