#include "cli/animate.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/memory.h"
#include "cli/cli.h"

enum { FRAME_RATE_MAX = 50, SPEED_MAX = 1000000 };

static pthread_once_t prepared = PTHREAD_ONCE_INIT;
static int keyboard = -1;
static struct termios saved_modes;
static volatile sig_atomic_t in_full_screen;

static void write_escapes(const char *codes) {
    (void)!write(STDOUT_FILENO, codes, strlen(codes));
}

/* Switches to the alternate screen, with no cursor, line wrapping, echo or line buffering. */
static void enter_full_screen(void) {
    in_full_screen = true;
    write_escapes("\033[?1049h\033[?25l\033[?7l");
    if (tcgetattr(keyboard, &saved_modes) != 0)
        return;
    struct termios modes = saved_modes;
    modes.c_lflag &= ~(ICANON | ECHO);
    tcsetattr(keyboard, TCSANOW, &modes);
}

static void restore_terminal(void) {
    if (!in_full_screen)
        return;
    in_full_screen = false;
    write_escapes("\033[0m\033[?7h\033[?25h\033[?1049l");
    tcsetattr(keyboard, TCSANOW, &saved_modes);
}

static void on_signal(int signal_number) {
    const bool was_full_screen = in_full_screen;
    restore_terminal();
    sigaction(signal_number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    raise(signal_number); /* after Ctrl-Z, this returns when the tool is resumed */
    cli_catch_signal(signal_number, on_signal, SA_NODEFER | SA_RESTART);
    if (was_full_screen)
        enter_full_screen();
}

static void prepare_terminal(void) {
    static const int signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    keyboard = open("/dev/tty", O_RDONLY | O_CLOEXEC);
    atexit(restore_terminal);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        cli_catch_signal(signals[i], on_signal, SA_NODEFER | SA_RESTART);
}

struct cli_option animation_options(struct animation *animation) {
    animation->rows[0] =
        (struct cli_option){0, "animate", NULL, "show each step", cli_flag(&animation->wanted)};
    animation->rows[1] =
        (struct cli_option){0, "speed", "N", "show N steps per second on a terminal",
                            cli_decimal(&animation->speed, 0.1, SPEED_MAX)};
    return cli_include(animation->rows);
}

struct render_style cli_text_style(FILE *stream) {
    return (struct render_style){.ascii = !canvas_use_locale(), .colour = cli_colour(stream)};
}

void animation_begin(struct animation *animation) {
    animation->style = cli_text_style(stdout);
    animation->on_terminal = cli_is_terminal(stdout);
    animation->paused = animation->skipping = false;
    animation->next_step_time = machine_seconds();
    animation->last_frame_time = 0;
    if (!animation->on_terminal)
        return;
    fflush(stdout);
    pthread_once(&prepared, prepare_terminal);
    enter_full_screen();
}

/* Returns whether the key asks for the next step at once. */
static bool handle_key(struct animation *animation) {
    char key = 'q';
    (void)!read(keyboard, &key, 1);
    animation->paused ^= key == ' ';
    animation->skipping |= key == 'q';
    if (key == '+' || key == '=')
        animation->speed = MIN(animation->speed * 2, SPEED_MAX);
    if (key == '-')
        animation->speed = MAX(animation->speed / 2, 0.1);
    animation->next_step_time = machine_seconds();
    return key == '.';
}

bool animation_step(struct animation *animation) {
    if (!animation->on_terminal)
        return !ferror(stdout);
    const double now = machine_seconds(), pause = animation->next_step_time - now;
    const bool frame_is_due = now - animation->last_frame_time >= 1.0 / FRAME_RATE_MAX;
    const bool worth_drawing = frame_is_due || pause >= 0.5 / FRAME_RATE_MAX;
    struct pollfd keys = {.fd = keyboard, .events = POLLIN};
    for (int timeout = (int)(MAX(pause, 0) * 1000); worth_drawing && !animation->skipping;
         timeout = 0)
        if (poll(&keys, 1, animation->paused ? -1 : timeout) <= 0 || handle_key(animation))
            break;
    animation->next_step_time = MAX(animation->next_step_time, now - 0.1) + 1 / animation->speed;
    return worth_drawing && !animation->skipping;
}

/* Lines that do not fit the terminal are dropped. */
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
    animation->last_frame_time = machine_seconds();
}

static void write_frame(const struct animation *animation) {
    text_write(&animation->frame, stdout);
    printf("%s%s\n", text_string(&animation->caption), animation->caption.length ? "\n" : "");
}

void animation_show_text(struct animation *animation, const char *lines, const char *caption) {
    text_truncate(&animation->frame, 0);
    text_truncate(&animation->caption, 0);
    text_add_indented(&animation->frame, "", lines);
    if (caption)
        text_add_printable(&animation->caption, caption, strlen(caption), "");
    if (animation->on_terminal)
        replace_frame(animation);
    else
        write_frame(animation);
}

void animation_show(struct animation *animation, const struct scene *scene, const char *caption) {
    struct text lines = {0};
    render_text(scene, &animation->style, &lines);
    animation_show_text(animation, text_string(&lines), caption);
    text_free(&lines);
}

void animation_end(struct animation *animation) {
    restore_terminal();
    if (animation->on_terminal && animation->frame.length)
        write_frame(animation);
    text_free(&animation->frame);
    text_free(&animation->caption);
}
