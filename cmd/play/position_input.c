#include "cmd/play/position_input.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { STDIN_NOTE_MILLISECONDS = 2000, STDIN_PEEK_MILLISECONDS = 20 };

void position_input_open(struct position_input *input, const struct game *game,
                         const struct rules *rules, struct cli_operands files, bool reads_stdin) {
    *input = (struct position_input){.positions = {.game = game, .rules = *rules},
                                     .inputs = {.files = files}};
    input->reading = files.count > 0 || (reads_stdin && !isatty(STDIN_FILENO));
}

static bool open_next(struct position_input *input) {
    struct reader *reader = input->positions.reader = cli_next_input(&input->inputs);
    input->positions.count = 0;
    if (reader && !input->inputs.files.count && !reader_ready(reader, STDIN_NOTE_MILLISECONDS))
        cli_note("waiting for a position on stdin; to start from the opening, give --new");
    return reader != NULL;
}

bool position_input_next(struct position_input *input, struct record *record) {
    struct position_reader *positions = &input->positions;
    struct error error;
    int opened = 0;
    while (input->reading) {
        const enum read_status status =
            positions->reader ? positions_read(positions, record, &error) : READ_END;
        if (status == READ_END) {
            input->reading = open_next(input);
            opened += input->reading;
            continue;
        }
        if (status == READ_BAD && !input->met_any && !input->inputs.files.count)
            error_set(&error, "%s (if stdin was not meant as input, give --new)", error.cause);
        input->met_any = true;
        if (status == READ_OK)
            return true;
        cli_error(&error);
    }
    if (input->met_any || opened < input->inputs.files.count)
        return false;
    input->met_any = true;
    if (opened > 0 && input->needs_input) {
        cli_note("the input holds no position; to start from the opening, give --new");
        return false;
    }
    input->is_opening = true;
    record_begin(record, positions->game, &positions->rules, NULL, 0);
    return true;
}

void position_input_close(struct position_input *input) {
    reader_close(input->inputs.reader);
    positions_free(&input->positions);
}

static bool read_setting(const struct cli_value *value, const char *text, struct error *error) {
    return setting_parse(value->data, text, value->target, error);
}

struct cli_option rule_options_rows(struct rule_options *options, const struct game *game) {
    static const char *const arguments[] = {
        [SETTING_NUMBER] = "N", [SETTING_CHOICE] = "RULE", [SETTING_SIZE] = "SIZE"};
    options->rules = rules_default(game->settings);
    options->rows[0] = (struct cli_option){0, "new", NULL, "start from the opening, not from stdin",
                                           cli_flag(&options->is_new)};
    for (int i = 0; game->settings && game->settings[i].name; i++) {
        const struct setting *setting = &game->settings[i];
        struct text default_text = {0};
        setting_write(setting, setting->default_value, &default_text);
        snprintf(options->helps[i], sizeof options->helps[i], "%s (default %s)", setting->help,
                 text_string(&default_text));
        text_free(&default_text);
        const struct cli_value value = {.parse = read_setting,
                                        .target = &options->rules.value[i],
                                        .choices = setting->choices,
                                        .data = setting,
                                        .given =
                                            setting->shapes_board ? &options->shapes_board : NULL};
        options->rows[i + 1] = (struct cli_option){
            setting->letter, setting->name, arguments[setting->kind], options->helps[i], value};
    }
    return cli_include(options->rows);
}

static bool stdin_has_input(void) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    int bytes = 0;
    return !isatty(STDIN_FILENO) && poll(&input, 1, STDIN_PEEK_MILLISECONDS) > 0 &&
           ioctl(STDIN_FILENO, FIONREAD, &bytes) == 0 && bytes > 0;
}

bool rule_options_skip_stdin(const struct rule_options *options, const struct game *game,
                             struct cli_operands files) {
    /* Only a transcript does not give the size of its own board. */
    const bool has_transcripts = game->solver && game->solver->transcript;
    if (options->shapes_board && !options->is_new && !files.count && has_transcripts &&
        stdin_has_input())
        cli_note("starting from the opening, and ignoring stdin: give - to read it, or --new");
    return options->is_new || options->shapes_board;
}
