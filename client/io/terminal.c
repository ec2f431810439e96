#include "client/io/terminal.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "client/io/streams.h"
#include "common/memory.h"

// The alternate screen, no cursor, no wrapping, and mouse presses in SGR form.
static const char enter_sequence[] = "\033[?1049h\033[?25l\033[?7l\033[?1000h\033[?1006h";
static const char leave_sequence[] = "\033[?1006l\033[?1000l\033[0m\033[?7h\033[?25h\033[?1049l";

static const int fatal_signals[] = {SIGQUIT, SIGILL,  SIGTRAP, SIGABRT, SIGBUS,  SIGFPE, SIGSEGV,
                                    SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU, SIGXFSZ, SIGSYS, SIGVTALRM};

// Global because signal handlers need them.
static struct sigaction earlier_actions[COUNT_OF(fatal_signals)];
static struct termios original;
static volatile sig_atomic_t entered;

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

bool terminal_is_usable(void)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) && strcmp(variable("TERM"), "dumb") != 0;
}

bool terminal_wants_colour(void)
{
    return !*variable("NO_COLOR");
}

// Not setlocale(): over ssh the terminal's locale is often not installed here.
bool terminal_has_unicode(void)
{
    static const char *const names[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *locale = variable(names[i]);
        if (*locale)
            return strstr(locale, "UTF") || strstr(locale, "utf");
    }
    return false;
}

struct window terminal_window(void)
{
    struct winsize size = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) < 0 || size.ws_row == 0 || size.ws_col == 0)
        return (struct window){24, 80};
    return (struct window){size.ws_row, size.ws_col};
}

void terminal_leave(void)
{
    if (!entered)
        return;
    entered = false;
    output_write(leave_sequence, sizeof leave_sequence - 1);
    // Unread keys and clicks must not reach the shell.
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &original);
}

static void on_fatal_signal(int number)
{
    terminal_leave();
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaction(fatal_signals[i], &earlier_actions[i], NULL);
    raise(number);
}

static void guard_exits(void)
{
    static bool guarded;
    if (guarded)
        return;
    guarded = true;
    atexit(terminal_leave);
    struct sigaction action = {.sa_handler = on_fatal_signal};
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
        sigaction(fatal_signals[i], NULL, &earlier_actions[i]);
        if (earlier_actions[i].sa_handler != SIG_IGN)
            sigaction(fatal_signals[i], &action, NULL);
    }
}

void terminal_enter(void)
{
    // In the background this stops us, rather than let us save the shell's own settings.
    tcdrain(STDIN_FILENO);
    if (!entered && tcgetattr(STDIN_FILENO, &original) < 0)
        return;
    guard_exits();
    entered = true;

    // Ctrl-C and Ctrl-Z still raise signals. Ctrl-S, next to a move key, must not freeze the game.
    struct termios raw = original;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | IEXTEN);
    raw.c_iflag &= ~(tcflag_t)IXON;
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    output_write(enter_sequence, sizeof enter_sequence - 1);
}

void terminal_suspend(void)
{
    terminal_leave();
    struct sigaction caught;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &caught);
    raise(SIGTSTP);
    sigaction(SIGTSTP, &caught, NULL);
}
