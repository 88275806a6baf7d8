#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "cli/animate.h"
#include "cli/file_names.h"
#include "cli/picture.h"
#include "cmd/sudoku/arguments.h"
#include "games/sudoku/canonical.h"
#include "games/sudoku/format/write.h"
#include "games/sudoku/logic/logic.h"
#include "games/sudoku/solve/solve.h"
#include "games/sudoku/sudoku.h"

static const struct cli_tool tool = {
    .operands = "[FILE...]",
    .summary = "Show Sudoku puzzles as text, or print them as pictures.",
    .examples = "sudoku-gen | sudoku-show\n"
                "sudoku-show -f line puzzle.sdk\n"
                "sudoku-show --canonical *.txt | sort -u\n"
                "sudoku-gen -n 6 -d hard | sudoku-show --title Friday --answers -o sheet.pdf"};

static const char *const formats[] = {SUDOKU_FORMAT_NAMES, PICTURE_FORMATS, NULL};

enum caption { CAPTION_NONE, CAPTION_NUMBER, CAPTION_LEVEL };
static const char *const captions[] = {"none", "number", "level", NULL};

struct show_run {
    int format, caption;
    bool answers, marks, canonical;
    uint64_t count, bad_count; /* a bad entry keeps its number, as it does in sudoku-check */
    struct picture picture;
    struct scene scenes[2];
    struct text text;
};

static void add_title(const char *title, struct text *out) {
    text_add(out, "# ");
    text_add_printable(out, title, strlen(title), "");
    text_add_char(out, '\n');
}

static void show_text(struct show_run *run, const struct sudoku *puzzle,
                      const struct sudoku *solution) {
    const char *gap = sudoku_format_gap(run->format);
    if (!cli_begin_item())
        text_add(&run->text, gap);
    else if (run->picture.style.title)
        add_title(run->picture.style.title, &run->text);
    sudoku_write(puzzle, run->format, &run->text);
    if (solution) {
        text_add(&run->text, gap);
        sudoku_write(solution, run->format, &run->text);
    }
    text_write(&run->text, stdout);
}

static void show_picture(struct show_run *run, const struct sudoku *puzzle,
                         const struct sudoku *solution, bool unique) {
    sudoku_draw_puzzle(puzzle, run->marks, &run->scenes[0]);
    if (solution)
        sudoku_scene(&(struct sudoku_view){.grid = solution, .givens = puzzle}, &run->scenes[1]);
    text_printf(&run->text, "Puzzle %" PRIu64, run->count + run->bad_count);
    if (run->caption == CAPTION_LEVEL && unique) {
        const int tenths = sudoku_rate(puzzle, sudoku_level_range(SUDOKU_HARD).max).tenths;
        text_printf(&run->text, " (%s)", sudoku_levels[sudoku_level_of(tenths)]);
    }
    picture_add(&run->picture, &run->scenes[0], solution ? &run->scenes[1] : NULL,
                run->caption == CAPTION_NONE ? NULL : run->text.bytes);
}

static void show(struct show_run *run, const struct sudoku_input *input,
                 const struct sudoku *puzzle) {
    struct sudoku solution;
    struct error error;
    const bool needs_solving = run->answers || run->caption == CAPTION_LEVEL;
    const bool unique = needs_solving && sudoku_solve_unique(puzzle, &solution, &error) == 1;
    if (needs_solving && !unique) {
        error_locate(&error, reader_name(input->reader), input->line_number);
        cli_note("%s", error.cause);
        cli_raise_status(STATUS_NO);
    }
    run->count++;
    text_truncate(&run->text, 0);
    if (run->format < SUDOKU_FORMATS)
        show_text(run, puzzle, run->answers && unique ? &solution : NULL);
    else
        show_picture(run, puzzle, run->answers && unique ? &solution : NULL, unique);
}

/* Turns the puzzle into what is to be shown. Fails if that would be a different puzzle. */
static bool convert(const struct show_run *run, struct sudoku *puzzle, struct error *error) {
    if (run->canonical && puzzle->side != SUDOKU_CLASSIC_SIDE)
        return fail(error, "the puzzle is %dx%d, but --canonical needs 9x9", puzzle->side,
                    puzzle->side);
    if ((run->canonical || run->format < SUDOKU_FORMAT_MARKS) && !sudoku_drop_marks(puzzle, error))
        return fail(error,
                    run->canonical ? "%s, and --canonical cannot keep them"
                                   : "%s: keep them with -f marks",
                    error->cause);
    if (run->canonical)
        *puzzle = sudoku_canonical(puzzle);
    return true;
}

static void show_all(struct show_run *run, struct sudoku_files *files) {
    struct sudoku puzzle;
    struct error error;
    enum read_status status;
    while (!ferror(stdout) && (status = sudoku_files_read(files, &puzzle, &error)) != READ_END) {
        if (status == READ_OK && !convert(run, &puzzle, &error)) {
            error_locate(&error, reader_name(files->input.reader), files->input.line_number);
            status = READ_BAD;
        }
        if (status == READ_OK) {
            show(run, &files->input, &puzzle);
        } else {
            cli_error(&error);
            run->bad_count++;
        }
    }
    reader_close(files->inputs.reader);
}

static void begin_text(struct show_run *run, const char *output) {
    const char *title = run->picture.style.title;
    picture_refuse_options(&run->picture);
    if (run->marks || run->caption == CAPTION_LEVEL)
        cli_usage_error("--marks and --caption need a picture format, such as -o sheet.pdf");
    if (title && (run->format == SUDOKU_FORMAT_CSV || run->format == SUDOKU_FORMAT_JSON))
        cli_usage_error("the %s format cannot hold a title", formats[run->format]);
    cli_redirect(output);
}

int main(int argc, char **argv) {
    struct show_run run = {
        .format = -1, .caption = CAPTION_NUMBER, .picture.style.max_per_page = 6};
    struct sudoku_files files = {0};
    const char *output = NULL;
    const struct cli_option options[] = {
        {'f', "format", "FORMAT", "the output format", cli_choice(&run.format, formats)},
        cli_output_option(&output),
        cli_sudoku_size_option(&files.input.side, "read only puzzles of this size"),
        {0, "answers", NULL, "add an answer key", cli_flag(&run.answers)},
        {0, "canonical", NULL, "write the smallest equivalent 9x9 puzzle", cli_flag(&run.canonical),
         .since = RELEASE_1_1},
        cli_heading("Picture options"),
        {0, "marks", NULL, "show the candidates of each blank cell", cli_flag(&run.marks)},
        {0, "caption", "KIND", "the caption of each puzzle", cli_choice(&run.caption, captions)},
        picture_options(&run.picture),
        {0},
    };
    files.inputs.files = cli_parse(argc, argv, &tool, options);
    run.answers |= run.picture.key_path != NULL;
    const bool use_unicode = !output && isatty(STDOUT_FILENO) && !cli_text_style(stdout).ascii;
    const int drawing = use_unicode ? SUDOKU_FORMAT_UNICODE : SUDOKU_FORMAT_GRID;
    if (run.format < 0)
        run.format =
            file_name_format(output, formats, run.canonical ? SUDOKU_FORMAT_LINE : drawing);
    if (run.format < SUDOKU_FORMATS)
        begin_text(&run, output);
    else
        picture_begin(&run.picture, run.format - SUDOKU_FORMATS, output);

    show_all(&run, &files);
    if (run.format >= SUDOKU_FORMATS && run.count == 0)
        cli_die(&(struct error){.cause = "there is no puzzle to draw"});
    picture_end(&run.picture);
    scene_free(&run.scenes[0]);
    scene_free(&run.scenes[1]);
    text_free(&run.text);
    return cli_finish();
}
