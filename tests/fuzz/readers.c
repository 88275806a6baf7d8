/* A libFuzzer target for each parser, named by FUZZ_READER. What a parser accepts is then used, and
 * where it has a written form, that must read back. */
#include <stdlib.h>
#include <string.h>

#include "base/csv.h"
#include "base/guard.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/parse.h"
#include "base/title.h"
#include "base/unicode.h"
#include "core/record/positions.h"
#include "core/scene.h"
#include "draw/palette.h"
#include "games/catalog.h"
#include "games/maze/check.h"
#include "games/maze/format/format.h"
#include "games/maze/generate/mask.h"
#include "games/maze/solve.h"
#include "games/recognise.h"
#include "games/sudoku/format/read.h"
#include "games/sudoku/format/write.h"
#include "games/sudoku/solve/solve.h"
#include "grade/intake/download/name_pattern.h"
#include "grade/intake/download/site.h"
#include "grade/intake/roster/adjustments.h"
#include "grade/intake/roster/matching.h"
#include "grade/intake/roster/teams.h"
#include "grade/intake/timestamp.h"
#include "grade/output/gradebook.h"
#include "grade/output/merge.h"
#include "grade/rubric/rubric.h"
#include "grade/run/finish.h"
#include "players/external/process.h"
#include "report/record_summary.h"
#include "report/writers.h"
#include "term/background.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

enum { PLACES_USED = 20000 };

/* The same bytes, in each form that a parser may want. */
struct input {
    const char *text, *path;
    size_t size;
    struct reader *reader;
};

static struct error error;
static FILE *nowhere;

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "%s: %s\n", what, error.cause);
        abort();
    }
}

static void use_record(const struct record *record) {
    const struct game *game = record->game;
    struct text text = {0};
    void *copy = game_copy(game, NULL);
    int moves[game->max_moves];
    for (enum record_format form = RECORD_FORMAT_RECORD; form <= RECORD_FORMAT_LINE; form++) {
        text_truncate(&text, 0);
        record_format_write(record, form, &text);
        require(game->is_puzzle ||
                    position_from_text(game, &record->rules, text.bytes, copy, &error),
                text.bytes);
    }
    record_format_write(record, RECORD_FORMAT_JSON, &text);
    memcpy(copy, record->state, game->state_size);
    for (int played = 0, count; played < 20 && (count = game->moves(copy, moves)); played++)
        game->play(copy, moves[count / 2]);
    free(copy);
    text_free(&text);
}

static void read_positions(const struct game *game, const struct input *input) {
    struct position_reader positions = {game, rules_default(game->settings), input->reader};
    struct record record = {0};
    for (enum read_status status;
         (status = positions_read(&positions, &record, &error)) != READ_END;)
        if (status == READ_OK)
            use_record(&record);
    record_free(&record);
    positions_free(&positions);
}

static void read_any_game(const struct input *input) {
    struct puzzle_sheet unused = {0};
    struct position_reader positions = {.reader = input->reader, .sheet = &unused};
    struct record record = {0};
    while (recognise_and_read(&positions, &record, &error) != READ_END)
        continue;
    record_free(&record);
    positions_free(&positions);
}

static void read_records(const struct input *input) {
    struct table *table = table_open(input->size % 4, record_summary_columns, nowhere);
    struct fields fields = {0};
    struct record_summary digest;
    for (enum read_status status;
         (status = record_summary_read(input->reader, &fields, &digest, &error)) != READ_END;)
        if (status == READ_OK)
            record_summary_add_row(table, &digest);
    table_close(table);
    fields_free(&fields);
}

static void read_sudokus(const struct input *input) {
    struct sudoku_input puzzles = {input->reader, .answers = input->size % 2};
    struct sudoku puzzle, again;
    struct text text = {0};
    for (enum read_status status = READ_OK; status != READ_END;) {
        status = input->size % 3 ? sudoku_read(&puzzles, &puzzle, &error)
                                 : sudoku_read_one(input->reader, &puzzle, &(uint64_t){0}, &error);
        if (status != READ_OK || puzzle.side > 9)
            continue;
        sudoku_solve(&puzzle, 2, NULL);
        text_truncate(&text, 0);
        sudoku_write(&puzzle, SUDOKU_FORMAT_MARKS, &text);
        require(sudoku_parse(text.bytes, &again, &error), text.bytes);
    }
    text_free(&text);
}

static void use_maze(struct maze *maze, size_t choice) {
    struct maze_solution solution = {0};
    maze_measure(maze);
    if (maze_find_ends(maze, &error)) {
        maze_judge_marks(maze);
        if (maze_solve(maze, choice % MAZE_SOLVERS, &solution, &error))
            require(maze_judge_path(maze, &solution.path).arrives, "a solver's path is wrong");
    }
    maze_write(maze, &(struct maze_dialect){(int)(choice % MAZE_FORMATS)}, nowhere, &error);
    free(solution.path.items);
}

static void read_mazes(const struct input *input) {
    struct maze maze = {0};
    for (enum read_status status;
         (status = maze_read(input->reader, NULL, &maze, &error)) != READ_END;) {
        if (status == READ_OK && maze.node_count < PLACES_USED)
            use_maze(&maze, input->size);
        maze_free(&maze);
    }
}

static void read_mask(const struct input *input) {
    struct maze picture = {0};
    mask_read(input->path, &picture, &error);
    maze_free(&picture);
}

static void ignore_warning(const char *format, ...) {
    (void)format;
}

static void read_roster(const struct input *input) {
    static const struct claim claims[] = {{"onestudent", "1001", "canvas"},
                                          {"Student One", "2001", "moodle"},
                                          {"Red", "2", "moodle"},
                                          {"one-1001", "", ""}};
    struct roster roster = {0};
    if (!roster_read(&roster, &(struct roster_options){.path = input->path}, &error))
        return;
    roster_match(&roster, claims, COUNT_OF(claims), false, ignore_warning);
    for (size_t i = 0; i < roster.count; i++)
        lateness_read_worksheet(&(struct lateness){.time = ""}, &roster, &roster.enrolments[i]);
    json_t *result = json_pack("{s:s, s:i, s:i}", "title", "Game", "max", 10, "score", 7);
    const struct gradebook_options options = {
        .roster = &roster, .is_moodle = strcmp(roster.site, "canvas") != 0, .warn = ignore_warning};
    struct gradebook *gradebook = gradebook_open(&options, result, &error);
    struct text filled = {0};
    for (size_t i = 0; gradebook && i < COUNT_OF(claims); i++)
        gradebook_add(gradebook, i, result);
    if (gradebook)
        gradebook_close(gradebook, &filled);
    text_free(&filled);
    json_decref(result);
    roster_free(&roster);
}

/* The files of --teams and --adjust. */
static void read_student_lists(const struct input *input) {
    struct class class = {0};
    struct roster roster = {.site = ""};
    struct directory directory;
    class_add_student(&class, "One, Student", "1001");
    class_add_student(&class, "two", "");
    directory_open(&directory, &class, &roster);
    teams_read(&directory, input->path, ignore_warning, &error);
    adjustments_read(&directory, input->path, ignore_warning, &error);
    json_t *header = json_pack("{s:i, s:i}", "max", 10, "late_penalty", 15);
    for (size_t i = 0; i < class.count; i++) {
        json_t *result = finish_make_absent(header, &class.students[i]);
        finish_describe(result, &class.students[i]);
        finish_score(header, result);
        require(result_number(result, "score") >= 0, "a score is negative");
        json_decref(result);
    }
    json_decref(header);
    directory_close(&directory);
    class_free(&class);
}

/* The input is a time, and also a pattern with a name on the next line. */
static void read_time_and_pattern(const char *text) {
    struct timestamp time, again;
    struct text written = {0};
    if (timestamp_parse_deadline(text, &time, &error)) {
        timestamp_write(time, &written);
        require(timestamp_parse(written.bytes, &again, &error), written.bytes);
        require(timestamp_difference(time, again) == 0, written.bytes);
    }
    char *pattern = duplicate(text, strcspn(text, "\n"));
    const char *name = text + strlen(pattern) + !!text[strlen(pattern)];
    struct name_match match;
    if (name_pattern_check(pattern, &error) &&
        name_pattern_match(pattern, name, strlen(name), &match))
        require(match.id < match.id_end && match.id_end <= match.rest, "an id is out of place");
    free(pattern);
    text_free(&written);
}

static void read_outline(const struct input *input) {
    double spare_seconds = OUTLINE_SPARE_SECONDS;
    struct outline outline = outline_read(input->text, input->size, &spare_seconds);
    outline_free(&outline);
}

static void read_gradescope(const struct input *input) {
    json_decref(gradescope_parse(input->text));
}

static void read_rubric(const struct input *input) {
    static const char *const subjects[] = {"mancala", "maze-solve"};
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        struct subject subject;
        struct rubric rubric = {0};
        struct text handout = {0};
        rubric_find_subject(subjects[i], &subject, &error);
        const struct rubric_options options = {.subject = &subject, .path = input->path, .seed = 1};
        if (!rubric_load(&rubric, &options, &error))
            continue;
        rubric_add_handout(&rubric, &handout, &error);
        text_free(&handout);
        rubric_free(&rubric);
    }
}

static void read_results(const struct input *input) {
    json_t *header = NULL;
    json_decref(merge_read((char *[]){(char *)input->path}, 1, &header, &error));
    json_decref(header);
}

static void ignore(const struct error *trouble) {
    (void)trouble;
}

static void read_download(const struct input *input) {
    struct class class = {0};
    class_read(&class, (char *[]){(char *)input->path}, 1, ignore);
    for (size_t i = 0; i < class.count; i++) {
        struct submission submission = {0};
        class_open_submission(&class, &class.students[i], &submission);
        submission_free(&submission);
    }
    class_free(&class);
}

/* The small parsers of options and of students' source. */
static void read_words(const struct input *input) {
    struct palette palette = {0};
    struct script script = {0};
    struct text text = {0};
    struct shard shard;
    struct size size;
    struct csv_row row = {0};
    csv_split(&row, input->text, ',');
    csv_row_free(&row);
    is_title_line(input->text, (struct title_rules){0});
    unicode_wrap(&text, input->text, 8, 1);
    text_truncate(&text, 0);
    palette_parse(&palette, input->text, &error);
    uint32_t background = background_guess(input->text);
    background_parse(input->text, &background);
    read_time_and_pattern(input->text);
    shard_parse(input->text, &shard, &error);
    parse_size(input->text, &size, &error);
    record_summary_check_date(input->text, &error);
    script_add_file(&script, "player.lua", input->text, input->size);
    script_set_options(&script, input->text, &error);
    script_add_error_line(&script, input->text, &text);
    process_add_error_line(input->text, &text);
    script_free(&script);
    text_free(&text);
}

/* A student's program may print anything. */
static void read_output(const struct input *input) {
    const struct text output = {.bytes = (char *)input->text, .length = input->size};
    const struct text half = {.bytes = output.bytes, .length = input->size / 2};
    for (enum comparison how = COMPARE_LINES; how <= COMPARE_EXACT; how++) {
        require(compare_output(how, &output, &output, &error), "an output differs from itself");
        compare_output(how, &output, &half, &error);
    }
    struct text names = catalog_names(CATALOG_TASKS);
    const char *cursor = names.bytes;
    for (char name[64]; scan_word(&cursor, "", name, sizeof name);) {
        const struct task *task = catalog_task(name);
        struct text question = {0};
        if (task && task->judge_output && task->pose("4x4", &(struct rng){0}, &question, &error))
            task->judge_output(question.bytes, input->text, true, &error);
        text_free(&question);
    }
    text_free(&names);
}

static const struct parser {
    const char *name;
    void (*read)(const struct input *input);
    bool needs_file;
} parsers[] = {
    {"any", read_any_game},
    {"records", read_records},
    {"sudokus", read_sudokus},
    {"mazes", read_mazes},
    {"mask", read_mask, true},
    {"roster", read_roster, true},
    {"lists", read_student_lists, true},
    {"rubric", read_rubric, true},
    {"results", read_results, true},
    {"download.zip", read_download, true},
    {"output", read_output},
    {"words", read_words},
    {"gradescope", read_gradescope},
    {"outline", read_outline},
};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *name = getenv("FUZZ_READER");
    const struct parser *parser = NULL;
    require(name != NULL, "set FUZZ_READER");
    for (size_t i = 0; i < COUNT_OF(parsers); i++)
        if (strcmp(name, parsers[i].name) == 0)
            parser = &parsers[i];
    require(parser || catalog_game(name), "FUZZ_READER names no parser and no game");
    if (!nowhere)
        nowhere = fopen("/dev/null", "w");

    char *text = duplicate(bytes, size);
    const struct input input = {text, name, size, reader_from_bytes(name, bytes, size)};
    guard_release(input.path); /* the last run read it */
    require(!parser || !parser->needs_file || write_file(input.path, bytes, size, &error), name);
    if (parser)
        parser->read(&input);
    else
        read_positions(catalog_game(name), &input);
    reader_close(input.reader);
    free(text);
    return 0;
}
