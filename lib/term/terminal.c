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
#include "term/background.h"

enum { KEY_BACKGROUND = KEY_MAX + 1, REPORT_MILLISECONDS = 200 };

/* Longer than the usual delays before a held key starts to repeat; X11's is 0.66 s. */
static const double repeat_seconds = 0.7;

#define USED_BUTTONS (BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED)

static const int quit_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE};
static const int fatal_signals[] = {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL};

static SCREEN *screen;
static FILE *device;
static volatile sig_atomic_t quitting;
static struct sigaction old_actions[NSIG];
static void (*old_out_of_memory)(void);

static void restore(void) {
    if (screen && !isendwin())
        endwin();
}

static void on_quit_signal(int signal_number) {
    (void)signal_number;
    quitting = true;
}

static void on_fatal_signal(int signal_number) {
    restore();
    sigaction(signal_number, &old_actions[signal_number], NULL);
    raise(signal_number);
}

static void on_out_of_memory(void) {
    restore();
    old_out_of_memory();
}

/* A NULL handler restores the previous actions. */
static void set_handler(const int *signals, size_t count, void (*handler)(int)) {
    const struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < count; i++) {
        struct sigaction *old = &old_actions[signals[i]];
        sigaction(signals[i], handler ? &action : old, handler ? old : NULL);
    }
}

/* xterm and tmux often set TERM to a type with 8 colours, although they have 256. */
static const char *richer_type(const char *type) {
    if (type && strcmp(type, "xterm") == 0 && (getenv("XTERM_VERSION") || getenv("COLORTERM")))
        return "xterm-256color";
    return type && strcmp(type, "screen") == 0 && getenv("TMUX") ? "screen-256color" : NULL;
}

static bool start_curses(struct error *error) {
    const char *type = getenv("TERM");
    device = fopen("/dev/tty", "r+e");
    if (!device)
        return fail(error, "there is no terminal to use (/dev/tty: %s)", strerror(errno));
    screen = newterm(richer_type(type), device, device);
    /* New terminals, such as kitty, are often missing from terminfo, and all of them act as xterm.
     */
    if (!screen && type && *type)
        screen = newterm("xterm-256color", device, device);
    if (screen && tigetstr("cup"))
        return true;
    restore();
    fclose(device);
    screen = NULL;
    return fail(error, "a terminal of type '%.40s' cannot show a full screen", type ? type : "");
}

/* The answer arrives as input, so a terminal that gives none causes no delay. */
static void ask_for_background(const struct terminal *terminal) {
    if (!terminal->colour)
        return;
    fputs(BACKGROUND_QUERY, device);
    fflush(device);
}

/* Reads the rest of the answer, up to BEL or the backslash that ends ST. */
static void read_background(struct terminal *terminal) {
    char report[40] = "";
    size_t length = 0;
    timeout(REPORT_MILLISECONDS);
    for (int byte; (byte = getch()) != ERR && byte != '\a' && byte != '\\';)
        if (length + 1 < sizeof report)
            report[length++] = (char)byte;
    nodelay(stdscr, true);
    background_parse(report, &terminal->background);
}

bool terminal_open(struct terminal *terminal, struct error *error) {
    const char *no_colour = getenv("NO_COLOR");
    *terminal = (struct terminal){.canvas.ascii = !canvas_use_locale()};
    if (!start_curses(error))
        return false;
    set_handler(quit_signals, COUNT_OF(quit_signals), on_quit_signal);
    set_handler(fatal_signals, COUNT_OF(fatal_signals), on_fatal_signal);
    old_out_of_memory = memory_exhausted;
    memory_exhausted = on_out_of_memory;
    atexit(restore);
    raw(); /* Ctrl-C arrives as a key, so it does not kill an external player */
    noecho();
    curs_set(0);
    keypad(stdscr, true);
    nodelay(stdscr, true);
    set_escdelay(50);
    mouseinterval(0);
    /* After an event that is not in the mask, ncurses blocks until the next key. */
    mousemask(USED_BUTTONS | BUTTON1_RELEASED | BUTTON2_PRESSED | BUTTON2_RELEASED |
                  BUTTON3_PRESSED | BUTTON3_RELEASED,
              NULL);
    if ((!no_colour || !*no_colour) && has_colors())
        terminal->colour = start_color() == OK && COLORS >= 8;
    terminal->blocks = terminal->colour && COLORS >= 256 && !terminal->canvas.ascii;
    terminal->background = background_guess(getenv("COLORFGBG"));
    if (terminal->colour)
        use_default_colors();
    define_key(BACKGROUND_REPORT, KEY_BACKGROUND);
    ask_for_background(terminal);
    return true;
}

void terminal_close(struct terminal *terminal) {
    restore();
    delscreen(screen);
    screen = NULL;
    fclose(device);
    set_handler(quit_signals, COUNT_OF(quit_signals), NULL);
    set_handler(fatal_signals, COUNT_OF(fatal_signals), NULL);
    memory_exhausted = old_out_of_memory;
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

void terminal_add_button(struct terminal *terminal, struct area area, int key, int item) {
    terminal->buttons = reserve(terminal->buttons, &terminal->button_capacity,
                                terminal->button_count + 1, sizeof *terminal->buttons);
    terminal->buttons[terminal->button_count++] =
        (struct terminal_button){.area = area, .key = key, .item = item};
}

/* An 8-colour terminal has one bit each for red, green and blue. */
static int basic_colour(uint32_t colour) {
    const int red = colour_channel(colour, 0), green = colour_channel(colour, 1),
              blue = colour_channel(colour, 2);
    const int max = MAX(red, MAX(green, blue)), min = MIN(red, MIN(green, blue));
    const int middle = (max + min) / 2, high = (3 * max + min) / 4;
    if (max - min < 60)
        return max > 170 ? COLOR_WHITE : COLOR_BLACK;
    /* Green needs a higher threshold, because cyan and yellow are hard to read on white. */
    return (red >= middle) * COLOR_RED | (green > high) * COLOR_GREEN |
           (blue >= middle) * COLOR_BLUE;
}

static int colour_number(uint32_t colour) {
    if (!colour || colour & (COLOUR_DEFAULT_BACKGROUND | COLOUR_DEFAULT_FOREGROUND))
        return -1;
    if (COLORS > 256) /* a direct-colour terminal numbers its colours by their RGB values */
        return (int)(colour & 0xFFFFFF);
    return COLORS == 256 ? colour_index(colour) : basic_colour(colour);
}

static int colour_pair(struct pen pen) {
    int foreground = colour_number(pen.foreground);
    const int background = colour_number(pen.background);
    if (COLORS < 256 && foreground >= 0 && foreground == basic_colour(pen.background))
        foreground = foreground == COLOR_WHITE ? COLOR_BLACK : COLOR_WHITE;
    const bool on_dark_default =
        pen.background & COLOUR_DEFAULT_BACKGROUND && colour_is_dark(pen.background);
    if (COLORS < 256 && foreground == COLOR_BLUE && on_dark_default)
        foreground = COLOR_CYAN; /* the basic blue is nearly black */
    return alloc_pair(foreground, background);
}

/* The default background can serve as a foreground, or the opposite, only through reverse video. */
static struct pen with_defaults_in_place(struct pen pen) {
    if (!(pen.foreground & COLOUR_DEFAULT_BACKGROUND) &&
        !(pen.background & COLOUR_DEFAULT_FOREGROUND))
        return pen;
    return (struct pen){.foreground = pen.background,
                        .background = pen.foreground,
                        .flags = pen.flags ^ PEN_REVERSE};
}

static void present(const struct terminal *terminal) {
    const struct canvas *canvas = &terminal->canvas;
    for (int i = 0; i < canvas->columns * canvas->rows; i++) {
        const struct pen pen = with_defaults_in_place(canvas->cells[i].pen);
        const attr_t attributes = (pen.flags & PEN_BOLD ? A_BOLD : 0) |
                                  (pen.flags & PEN_REVERSE ? A_REVERSE : 0) |
                                  (pen.flags & PEN_UNDERLINE ? A_UNDERLINE : 0);
        wchar_t wide[CCHARW_MAX + 1] = {0};
        cchar_t character;
        if (!canvas->cells[i].glyph[0])
            continue;
        int pair = terminal->colour ? MAX(colour_pair(pen), 0) : 0;
        mbstowcs(wide, canvas->cells[i].glyph, CCHARW_MAX);
        setcchar(&character, wide, attributes, 0, &pair);
        mvadd_wchnstr(i / canvas->columns, i % canvas->columns, &character, 1);
    }
    refresh();
}

static struct terminal_event key_event(int key) {
    return (struct terminal_event){.key = key, .item = -1};
}

static struct terminal_event read_mouse(const struct terminal *terminal) {
    MEVENT mouse;
    do { /* a press and its release may arrive together, the latest first */
        if (getmouse(&mouse) != OK)
            return key_event(PRESS_NONE);
    } while (!(mouse.bstate & USED_BUTTONS));
    if (mouse.bstate & (BUTTON4_PRESSED | BUTTON5_PRESSED))
        return key_event(mouse.bstate & BUTTON4_PRESSED ? PRESS_WHEEL_UP : PRESS_WHEEL_DOWN);
    for (size_t i = terminal->button_count; i-- > 0;) {
        const struct terminal_button *button = &terminal->buttons[i];
        if (area_contains(button->area, mouse.x, mouse.y))
            return (struct terminal_event){.key = button->key, .item = button->item};
    }
    return (struct terminal_event){
        .key = PRESS_CLICK, .item = -1, .column = mouse.x, .row = mouse.y};
}

static int special_key(wint_t code) {
    static const int keys[KEY_MAX + 1] = {[KEY_UP] = PRESS_UP,
                                          [KEY_DOWN] = PRESS_DOWN,
                                          [KEY_LEFT] = PRESS_LEFT,
                                          [KEY_RIGHT] = PRESS_RIGHT,
                                          [KEY_HOME] = PRESS_HOME,
                                          [KEY_END] = PRESS_END,
                                          [KEY_PPAGE] = PRESS_PAGE_UP,
                                          [KEY_NPAGE] = PRESS_PAGE_DOWN,
                                          [KEY_BTAB] = PRESS_BACK_TAB,
                                          [KEY_BACKSPACE] = PRESS_BACKSPACE,
                                          [KEY_DC] = PRESS_DELETE,
                                          [KEY_ENTER] = PRESS_ENTER,
                                          [KEY_F(1)] = '?'};
    return (size_t)code < COUNT_OF(keys) && keys[code] ? keys[code] : PRESS_NONE;
}

static int character_key(wint_t code) {
    switch (code) {
    case CONTROL('C'):
    case CONTROL('\\'):
        quitting = true;
        return PRESS_QUIT;
    case CONTROL('Z'):
        kill(0, SIGTSTP); /* ncurses restores the terminal, and redraws on resuming */
        return PRESS_NONE;
    case CONTROL('L'):
        clearok(curscr, true);
        return PRESS_NONE;
    case CONTROL('H'):
    case 127:
        return PRESS_BACKSPACE;
    default:
        return code == '\r' ? PRESS_ENTER : (int)code;
    }
}

static struct terminal_event read_event(struct terminal *terminal, double seconds) {
    const double deadline = machine_seconds() + seconds;
    struct pollfd keyboard = {.fd = fileno(device), .events = POLLIN};
    if (!quitting)
        present(terminal);
    while (!quitting) {
        wint_t code;
        const int kind = get_wch(&code);
        if (kind == KEY_CODE_YES && code == KEY_MOUSE)
            return read_mouse(terminal);
        if (kind == KEY_CODE_YES && code == KEY_BACKGROUND) {
            read_background(terminal);
            return key_event(PRESS_NONE);
        }
        if (kind == OK && code == CONTROL('L'))
            ask_for_background(terminal);
        if (kind != ERR)
            return key_event(kind == OK ? character_key(code) : special_key(code));
        /* Poll in short intervals, because a signal may be delivered to another thread. */
        const double left = MIN(MAX(deadline - machine_seconds(), 0), 0.1);
        const int ready = poll(&keyboard, 1, (int)(left * 1000 + 0.999));
        terminal->idle_seconds += ready == 0 ? left : 0;
        if (ready > 0 && keyboard.revents & ~POLLIN)
            quitting = true;
        else if (left == 0)
            return key_event(PRESS_NONE);
    }
    return key_event(PRESS_QUIT);
}

struct terminal_event terminal_wait(struct terminal *terminal, double seconds) {
    struct terminal_event event = read_event(terminal, seconds);
    if (event.key == PRESS_NONE)
        return event;
    event.repeats = event.key == terminal->last_key && terminal->idle_seconds < repeat_seconds;
    terminal->last_key = event.key;
    terminal->idle_seconds = 0;
    return event;
}
