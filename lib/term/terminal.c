#include "term/terminal.h"

#include <curses.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/memory.h"

static const int ending_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE};
static const int fatal_signals[] = {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL};

static SCREEN *screen;
static FILE *device;
static volatile sig_atomic_t quitting;
static struct sigaction usual_actions[NSIG];
static void (*usual_exhaustion)(void);

static void restore(void) {
    if (screen && !isendwin())
        endwin();
}

static void on_ending_signal(int signal_number) {
    (void)signal_number;
    quitting = true;
}

static void on_fatal_signal(int signal_number) {
    restore();
    sigaction(signal_number, &usual_actions[signal_number], NULL);
    raise(signal_number);
}

static void on_exhaustion(void) {
    restore();
    usual_exhaustion();
}

/* With no handler, puts back the usual ones. */
static void handle(const int *signals, size_t count, void (*handler)(int)) {
    const struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < count; i++) {
        struct sigaction *usual = &usual_actions[signals[i]];
        sigaction(signals[i], handler ? &action : usual, handler ? usual : NULL);
    }
}

static bool start_curses(struct error *error) {
    const char *type = getenv("TERM");
    device = fopen("/dev/tty", "r+e");
    if (!device)
        return fail(error, "there is no terminal to use (/dev/tty: %s)", strerror(errno));
    screen = newterm(NULL, device, device);
    if (screen && tigetstr("cup"))
        return true;
    restore();
    fclose(device);
    screen = NULL;
    return fail(error, "a terminal of type '%.40s' cannot show a full screen", type ? type : "");
}

bool terminal_open(struct terminal *terminal, struct error *error) {
    const char *no_colour = getenv("NO_COLOR");
    *terminal = (struct terminal){.canvas.ascii = !canvas_use_locale()};
    if (!start_curses(error))
        return false;
    handle(ending_signals, COUNT_OF(ending_signals), on_ending_signal);
    handle(fatal_signals, COUNT_OF(fatal_signals), on_fatal_signal);
    usual_exhaustion = memory_exhausted;
    memory_exhausted = on_exhaustion;
    atexit(restore);
    raw(); /* Ctrl-C comes as a key, so that it does not kill a program that is playing */
    noecho();
    curs_set(0);
    keypad(stdscr, true);
    nodelay(stdscr, true);
    set_escdelay(50);
    mouseinterval(0);
    mousemask(BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
    terminal->colour =
        !(no_colour && *no_colour) && has_colors() && start_color() == OK && COLORS >= 8;
    return true;
}

void terminal_close(struct terminal *terminal) {
    restore();
    delscreen(screen);
    screen = NULL;
    fclose(device);
    handle(ending_signals, COUNT_OF(ending_signals), NULL);
    handle(fatal_signals, COUNT_OF(fatal_signals), NULL);
    memory_exhausted = usual_exhaustion;
    canvas_free(&terminal->canvas);
    free(terminal->buttons);
}

bool terminal_is_quitting(void) {
    return quitting;
}

void terminal_clear(struct terminal *terminal) {
    canvas_begin(&terminal->canvas, COLS, LINES, terminal->canvas.ascii);
    terminal->button_count = 0;
}

void terminal_button(struct terminal *terminal, struct area area, int key, int item) {
    terminal->buttons = reserve(terminal->buttons, &terminal->button_capacity,
                                terminal->button_count + 1, sizeof *terminal->buttons);
    terminal->buttons[terminal->button_count++] = (struct button){area, key, item};
}

/* The eight colours of a simple terminal are a bit each of red, green and blue. */
static int basic_colour(uint32_t colour) {
    const int red = colour_channel(colour, 0), green = colour_channel(colour, 1),
              blue = colour_channel(colour, 2);
    const int most = MAX(red, MAX(green, blue)), least = MIN(red, MIN(green, blue));
    const int middle = (most + least) / 2, high = (3 * most + least) / 4;
    if (most - least < 60)
        return most > 170 ? COLOR_WHITE : COLOR_BLACK;
    /* Green is the brightest, and is used sparingly: cyan and yellow are hard to read on white. */
    return (red >= middle) * COLOR_RED | (green > high) * COLOR_GREEN |
           (blue >= middle) * COLOR_BLUE;
}

static int pair_for(struct pen pen) {
    if (COLORS > 256) /* such a terminal numbers its colours by their channels */
        return alloc_pair(pen.ink & 0xFFFFFF, pen.ground & 0xFFFFFF);
    if (COLORS == 256)
        return alloc_pair(colour_index(pen.ink), colour_index(pen.ground));
    const int ink = basic_colour(pen.ink), ground = basic_colour(pen.ground);
    return alloc_pair(ink != ground ? ink : ink == COLOR_WHITE ? COLOR_BLACK : COLOR_WHITE, ground);
}

static void show(const struct terminal *terminal) {
    const struct canvas *canvas = &terminal->canvas;
    for (int i = 0; i < canvas->columns * canvas->rows; i++) {
        const struct pen pen = canvas->cells[i].pen;
        const attr_t looks = (pen.flags & PEN_BOLD ? A_BOLD : 0) |
                             (pen.flags & PEN_REVERSE ? A_REVERSE : 0) |
                             (pen.flags & PEN_UNDERLINE ? A_UNDERLINE : 0);
        wchar_t wide[CCHARW_MAX + 1] = {0};
        cchar_t character;
        if (!canvas->cells[i].glyph[0])
            continue;
        int pair = terminal->colour ? MAX(pair_for(pen), 0) : 0;
        mbstowcs(wide, canvas->cells[i].glyph, CCHARW_MAX);
        setcchar(&character, wide, looks, 0, &pair);
        mvadd_wchnstr(i / canvas->columns, i % canvas->columns, &character, 1);
    }
    refresh();
}

static struct event read_mouse(const struct terminal *terminal) {
    MEVENT mouse;
    if (getmouse(&mouse) != OK)
        return (struct event){PRESS_NOTHING, -1};
    if (mouse.bstate & (BUTTON4_PRESSED | BUTTON5_PRESSED))
        return (struct event){mouse.bstate & BUTTON4_PRESSED ? PRESS_WHEEL_UP : PRESS_WHEEL_DOWN,
                              -1};
    if (!(mouse.bstate & BUTTON1_PRESSED))
        return (struct event){PRESS_NOTHING, -1};
    for (size_t i = terminal->button_count; i-- > 0;)
        if (area_holds(terminal->buttons[i].area, mouse.x, mouse.y))
            return (struct event){terminal->buttons[i].key, terminal->buttons[i].item};
    return (struct event){PRESS_CLICK, -1, mouse.x, mouse.y};
}

static int special_key(wint_t code) {
    static const int keys[][2] = {
        {KEY_UP, PRESS_UP},
        {KEY_DOWN, PRESS_DOWN},
        {KEY_LEFT, PRESS_LEFT},
        {KEY_RIGHT, PRESS_RIGHT},
        {KEY_HOME, PRESS_HOME},
        {KEY_END, PRESS_END},
        {KEY_PPAGE, PRESS_PAGE_UP},
        {KEY_NPAGE, PRESS_PAGE_DOWN},
        {KEY_BTAB, PRESS_BACK_TAB},
        {KEY_BACKSPACE, PRESS_BACKSPACE},
        {KEY_DC, PRESS_DELETE},
        {KEY_ENTER, PRESS_ENTER},
        {KEY_F(1), '?'},
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] == (int)code)
            return keys[i][1];
    return PRESS_NOTHING;
}

static int plain_key(wint_t code) {
    switch (code) {
    case CONTROL('C'):
    case CONTROL('\\'):
        quitting = true;
        return PRESS_QUIT;
    case CONTROL('Z'):
        kill(0, SIGTSTP); /* ncurses gives the terminal back, and takes it again afterwards */
        return PRESS_NOTHING;
    case CONTROL('L'):
        clearok(curscr, true);
        return PRESS_NOTHING;
    case CONTROL('H'):
    case 127:
        return PRESS_BACKSPACE;
    default:
        return code == '\r' ? PRESS_ENTER : (int)code;
    }
}

struct event terminal_wait(struct terminal *terminal, double seconds) {
    const double until = machine_seconds() + seconds;
    struct pollfd keyboard = {fileno(device), POLLIN};
    if (!quitting)
        show(terminal);
    while (!quitting) {
        wint_t code;
        const int kind = get_wch(&code);
        if (kind == KEY_CODE_YES && code == KEY_MOUSE)
            return read_mouse(terminal);
        if (kind != ERR)
            return (struct event){kind == OK ? plain_key(code) : special_key(code), -1};
        /* In short waits, since a signal may go to another thread. */
        const double left = MIN(MAX(until - machine_seconds(), 0), 0.2);
        if (poll(&keyboard, 1, (int)(left * 1000 + 0.999)) > 0 && keyboard.revents & ~POLLIN)
            quitting = true;
        else if (left == 0)
            return (struct event){PRESS_NOTHING, -1};
    }
    return (struct event){PRESS_QUIT, -1};
}
