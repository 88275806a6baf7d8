#include "cli/animate.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/memory.h"
#include "cli/cli.h"

enum { FRAMES_A_SECOND_MAX = 50, SPEED_MAX = 1000000 };

static const int caught_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
static int keyboard = -1;
static struct termios usual_modes;
static volatile sig_atomic_t terminal_is_taken;

static void send(const char *codes) {
    (void)!write(STDOUT_FILENO, codes, strlen(codes));
}

/* The other screen, no cursor, no wrapping, and keys as they are pressed. */
static void take_terminal(void) {
    terminal_is_taken = true;
    send("\033[?1049h\033[?25l\033[?7l");
    if (tcgetattr(keyboard, &usual_modes) != 0)
        return;
    struct termios modes = usual_modes;
    modes.c_lflag &= ~(ICANON | ECHO);
    tcsetattr(keyboard, TCSANOW, &modes);
}

static void restore_terminal(void) {
    if (!terminal_is_taken)
        return;
    terminal_is_taken = false;
    send("\033[0m\033[?7h\033[?25h\033[?1049l");
    tcsetattr(keyboard, TCSANOW, &usual_modes);
}

static void on_signal(int signal_number) {
    const bool was_taken = terminal_is_taken;
    restore_terminal();
    sigaction(signal_number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    raise(signal_number); /* after Ctrl-Z, this returns when the tool is resumed */
    sigaction(signal_number,
              &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_NODEFER | SA_RESTART},
              NULL);
    if (was_taken)
        take_terminal();
}

static void guard_terminal(void) {
    static bool guarded;
    if (guarded)
        return;
    guarded = true;
    keyboard = open("/dev/tty", O_RDONLY | O_CLOEXEC);
    atexit(restore_terminal);
    for (size_t i = 0; i < COUNT_OF(caught_signals); i++) {
        struct sigaction action;
        if (sigaction(caught_signals[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
            action =
                (struct sigaction){.sa_handler = on_signal, .sa_flags = SA_NODEFER | SA_RESTART};
            sigaction(caught_signals[i], &action, NULL);
        }
    }
}

struct cli_option animation_options(struct animation *animation) {
    animation->rows[0] =
        (struct cli_option){0, "animate", NULL, "show each step", cli_flag(&animation->wanted)};
    animation->rows[1] = (struct cli_option){0, "speed", "N", "show N steps a second on a terminal",
                                             cli_decimal(&animation->speed, 0.1, SPEED_MAX)};
    return cli_include(animation->rows);
}

struct render_style cli_sketch_style(FILE *stream) {
    return (struct render_style){.ascii = !canvas_use_locale(), .colour = cli_colour(stream)};
}

void animation_begin(struct animation *animation) {
    const char *terminal = getenv("TERM");
    animation->style = cli_sketch_style(stdout);
    animation->on_terminal = isatty(STDOUT_FILENO) && terminal && strcmp(terminal, "dumb") != 0;
    animation->paused = animation->skipping = false;
    animation->due = machine_seconds();
    animation->shown = 0;
    if (!animation->on_terminal)
        return;
    fflush(stdout);
    guard_terminal();
    take_terminal();
}

/* Returns whether the key asks for the next step at once. */
static bool obey_key(struct animation *animation) {
    char key = 'q';
    (void)!read(keyboard, &key, 1);
    animation->paused ^= key == ' ';
    animation->skipping |= key == 'q';
    if (key == '+' || key == '=')
        animation->speed = MIN(animation->speed * 2, SPEED_MAX);
    if (key == '-')
        animation->speed = MAX(animation->speed / 2, 0.1);
    animation->due = machine_seconds();
    return key == '.';
}

bool animation_step(struct animation *animation) {
    if (!animation->on_terminal)
        return !ferror(stdout);
    const double now = machine_seconds(), pause = animation->due - now;
    const bool in_time = now - animation->shown >= 1.0 / FRAMES_A_SECOND_MAX;
    const bool drawn = in_time || pause >= 0.5 / FRAMES_A_SECOND_MAX;
    struct pollfd keys = {keyboard, POLLIN};
    int wait = (int)(MAX(pause, 0) * 1000);
    while (drawn && !animation->skipping && poll(&keys, 1, animation->paused ? -1 : wait) > 0 &&
           !obey_key(animation))
        wait = 0;
    animation->due = MAX(animation->due, now - 0.1) + 1 / animation->speed;
    return drawn && !animation->skipping;
}

/* What does not fit the terminal is left out. */
static void replace_frame(struct animation *animation) {
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    const char *line = text_string(&animation->frame);
    struct text out = {0};
    text_add(&out, "\033[H");
    for (int row = 2; *line && row < (size.ws_row ? size.ws_row : 24); row++) {
        const int length = (int)strcspn(line, "\n");
        text_printf(&out, "\033[2K%.*s\n", length, line);
        line += length + (line[length] == '\n');
    }
    text_printf(&out, "\033[J%s\nspace: pause   .: step   + -: speed   q: skip to the end",
                text_string(&animation->caption));
    text_write(&out, stdout);
    fflush(stdout);
    text_free(&out);
    animation->shown = machine_seconds();
}

static void write_frame(const struct animation *animation) {
    text_write(&animation->frame, stdout);
    printf("%s%s\n", text_string(&animation->caption), animation->caption.length ? "\n" : "");
}

static void present(struct animation *animation, const char *caption) {
    text_cut(&animation->caption, 0);
    if (caption)
        text_add_printable(&animation->caption, caption, strlen(caption), "");
    if (animation->on_terminal)
        replace_frame(animation);
    else
        write_frame(animation);
}

void animation_show(struct animation *animation, const struct scene *scene, const char *caption) {
    text_cut(&animation->frame, 0);
    render_text(scene, &animation->style, &animation->frame);
    present(animation, caption);
}

void animation_show_text(struct animation *animation, const char *lines, const char *caption) {
    text_cut(&animation->frame, 0);
    text_add_indented(&animation->frame, "", lines);
    present(animation, caption);
}

void animation_end(struct animation *animation) {
    restore_terminal();
    if (animation->on_terminal && animation->frame.length)
        write_frame(animation);
    text_free(&animation->frame);
    text_free(&animation->caption);
}
