#include <inttypes.h>
#include <unistd.h>

#include "cli/animate.h"
#include "cli/cli.h"
#include "cli/file_names.h"
#include "cli/picture.h"
#include "core/describe.h"
#include "core/record/positions.h"
#include "games/catalog.h"
#include "games/recognise.h"
#include "report/page.h"
#include "report/replay.h"
#include "term/play/game_view.h"

/* The formats before SHOW_HTML are those of enum page_layout_format. */
enum { SHOW_HTML = PAGE_PDF + 1, SHOW_LINE, SHOW_BOARD, SHOW_TEXT, SHOW_UNICODE, SHOW_ASCII };
static const char *const formats[] = {PICTURE_FORMATS, "html",    "line",  "board",
                                      "text",          "unicode", "ascii", NULL};

enum { POSITIONS_PER_PAGE = 6 };

struct show {
    const struct game *game; /* NULL to recognise it from the input */
    int format;
    uint64_t moves; /* show the position after this many */
    bool every;
    struct picture picture;
    struct animation animation;
    struct render_style style;
    struct record record;
    struct scene scene;
    struct puzzle_sheet sheet;
    const struct game *section; /* the kind of puzzle on the current page; NULL for positions */
    uint64_t puzzle_count;
    struct text caption, text;
    uint64_t count; /* positions or replays written */
};

static void flush_text(struct show *show) {
    text_write(&show->text, stdout);
    text_truncate(&show->text, 0);
}

static void write_caption(struct show *show, const struct record_walk *walk) {
    const struct record *record = walk->record;
    struct text *caption = &show->caption;
    text_truncate(caption, 0);
    if (walk->played && (show->every || show->animation.wanted)) {
        text_printf(caption, "%zu. ", walk->played);
        describe_move(record, walk->before, walk->move, caption);
        text_add(caption, ". ");
    }
    if (walk->played == record->move_count)
        describe_outcome(record, caption);
    else
        describe_scores(record, walk->state, caption);
}

static void begin_section(struct show *show, const struct game *puzzle, uint64_t max_per_page) {
    if (show->section != puzzle)
        picture_begin_section(&show->picture, max_per_page);
    show->section = puzzle;
}

static void draw_position(struct show *show, const struct record_walk *walk) {
    const int room = show->format >= SHOW_TEXT ? 80 : 0;
    const struct record shown = render_with_initials(walk->record, room && show->style.ascii);
    const struct draw_request request = {.state = walk->state,
                                         .before = walk->played ? walk->before : NULL,
                                         .move = walk->move,
                                         .columns = room,
                                         .rows = room};
    describe_scene(&shown, request, &show->scene);
    write_caption(show, walk);
    if (show->format < SHOW_HTML) {
        begin_section(show, NULL, POSITIONS_PER_PAGE);
        picture_add(&show->picture, &show->scene, NULL, show->caption.bytes);
        return;
    }
    text_add(&show->text, cli_begin_item() ? "" : "\n");
    render_text(&show->scene, &show->style, &show->text);
    text_add_printable(&show->text, show->caption.bytes, show->caption.length, "");
    text_add_char(&show->text, '\n');
}

static void show_position(struct show *show, const struct record_walk *walk) {
    if (show->format == SHOW_LINE || show->format == SHOW_BOARD) {
        const enum position_format style =
            show->format == SHOW_LINE ? POSITION_LINE : POSITION_DIAGRAM;
        cli_begin_item();
        walk->record->game->write(walk->state, style, &show->text);
        text_add_char(&show->text, '\n');
    } else {
        draw_position(show, walk);
    }
    show->count++;
    flush_text(show);
}

static void report_no_answer(const struct position_reader *positions, struct error *cause) {
    error_locate(cause, reader_name(positions->reader), positions->line_number);
    cli_note("%s", cause->cause);
    cli_raise_status(STATUS_NO);
}

static void show_puzzle(struct show *show, const struct position_reader *positions) {
    struct puzzle_sheet *sheet = &show->sheet;
    if (sheet->wants_answer && !sheet->has_answer)
        report_no_answer(positions, &sheet->why_no_answer);
    text_truncate(&show->caption, 0);
    text_printf(&show->caption, "%s %" PRIu64, positions->game->title, ++show->puzzle_count);
    if (*sheet->level)
        text_printf(&show->caption, " (%s)", sheet->level);
    begin_section(show, positions->game, sheet->max_per_page);
    picture_add(&show->picture, &sheet->puzzle,
                sheet->wants_answer && sheet->has_answer ? &sheet->answer : NULL,
                show->caption.bytes);
    show->count++;
}

static void show_replay(struct show *show) {
    const char *title = show->picture.style.title;
    if (show->count++ && cli_numbers_files())
        page_end(&show->text);
    flush_text(show);
    if (cli_begin_item())
        page_begin(&show->text, title ? title : "Replay");
    replay_add_headed(&show->text, &show->record);
    flush_text(show);
}

/* Returns false if the user quit. */
static bool replay_on_terminal(struct show *show, const struct record *record) {
    struct terminal terminal;
    struct error error;
    if (!terminal_open(&terminal, &error))
        cli_die(&error);
    playback_run(&terminal, record, &show->picture.style.palette, show->animation.speed);
    terminal_close(&terminal);
    return !terminal_is_quitting();
}

static bool show_record(struct show *show) {
    struct record *record = &show->record;
    if (show->moves < record->move_count)
        record_rewind(record, show->moves);
    if (show->format == SHOW_HTML) {
        show_replay(show);
    } else if (show->animation.wanted && isatty(STDOUT_FILENO)) {
        return replay_on_terminal(show, record);
    } else {
        struct record_walk walk = record_walk(record);
        do {
            if (show->every || show->animation.wanted || walk.played == record->move_count)
                show_position(show, &walk);
        } while (record_step(&walk));
    }
    return !ferror(stdout);
}

/* Returns false if no more input should be shown. */
static bool show_input(struct show *show, struct reader *reader) {
    struct position_reader positions = {.game = show->game, .reader = reader};
    if (show->game)
        positions.rules = rules_default(show->game->settings);
    if (show->format == PAGE_PDF || show->sheet.wants_answer)
        positions.sheet = &show->sheet;
    struct error error;
    bool continues = true;
    for (enum read_status status = READ_OK; continues && status != READ_END;) {
        status = show->game ? positions_read(&positions, &show->record, &error)
                            : recognise_and_read(&positions, &show->record, &error);
        if (status == READ_BAD)
            cli_error(&error);
        if (status != READ_OK)
            continue;
        if (positions.sheet && !positions.from_record && positions.game->read_sheet) {
            show_puzzle(show, &positions);
            continue;
        }
        if (show->sheet.wants_answer)
            report_no_answer(&positions, &(struct error){"only a bare puzzle has an answer"});
        continues = show_record(show);
    }
    positions_free(&positions);
    return continues;
}

static void show_files(struct show *show, struct cli_operands files, const char *output) {
    struct cli_inputs inputs = {.files = files};
    if (show->format < SHOW_HTML)
        picture_begin(&show->picture, show->format, output);
    else if (show->format == SHOW_LINE || show->format == SHOW_BOARD)
        cli_redirect(output);
    else
        cli_redirect_report(output);
    show->style = cli_text_style(stdout);
    show->style.palette = show->picture.style.palette;
    if (show->format != SHOW_TEXT)
        show->style.ascii = show->format == SHOW_ASCII;
    while (cli_next_input(&inputs) && show_input(show, inputs.reader))
        continue;
    reader_close(inputs.reader);
    if (show->format <= SHOW_HTML && !show->count) /* an empty file is not a valid picture */
        cli_die(&(struct error){"there is no position to draw"});
    if (show->format == SHOW_HTML)
        page_end(&show->text);
    flush_text(show);
    picture_end(&show->picture);
    record_free(&show->record);
    scene_free(&show->scene);
    scene_free(&show->sheet.puzzle);
    scene_free(&show->sheet.answer);
    text_free(&show->caption);
    text_free(&show->text);
}

static bool read_game(const struct cli_value *value, const char *text, struct error *error) {
    const struct game **game = value->target;
    *game = catalog_game(text);
    return *game || fail(error, "there is no game called '%.40s'", text);
}

int main(int argc, char **argv) {
    struct show show = {.format = -1,
                        .moves = UINT64_MAX,
                        .sheet.wants_scenes = true,
                        .picture.style.max_per_page = POSITIONS_PER_PAGE,
                        .animation.speed = 2};
    const char *output = NULL;
    struct text games = catalog_names(CATALOG_DUELS | CATALOG_SOLOS | CATALOG_PUZZLES);
    const struct cli_option options[] = {
        {'f', "format", "FORMAT", "output format", cli_choice(&show.format, formats)},
        cli_output_option(&output),
        {'g', "game", "GAME", "read every position as a position of GAME",
         cli_suggesting(&games, (struct cli_value){.parse = read_game, .target = &show.game})},
        {'m', "max-moves", "N", "show a record's position after N moves",
         cli_number(&show.moves, 0, UINT32_MAX)},
        {0, "every", NULL, "draw every position of a record, not just the last",
         cli_flag(&show.every)},
        animation_options(&show.animation),
        cli_heading("Picture options"),
        {0, "answers", NULL, "add an answer key for the puzzles",
         cli_flag(&show.sheet.wants_answer), .since = RELEASE_1_1},
        picture_options(&show.picture),
        {0},
    };
    const struct cli_tool tool = {
        .operands = "[FILE...]",
        .summary = "Draw positions of any game, replay records, and print booklets of puzzles.",
        .examples = "reversi-play --new -1 random -m 20 | game-show -o board.png\n"
                    "dots-play -z 6 -1 beginner | game-show --animate\n"
                    "mancala-play --new -1 random | game-show -o replay.html\n"
                    "(sudoku-gen -n 6; maze-gen -n 4) | game-show --answers -o book.pdf"};
    const struct cli_operands files = cli_parse(argc, argv, &tool, options);
    text_free(&games);
    if (show.format < 0)
        show.format = file_name_format(output, formats, SHOW_TEXT);
    if (show.animation.wanted && show.format < SHOW_TEXT)
        cli_usage_error("--animate is for text: use --every for pictures, or -f html for a replay");
    if (show.format >= SHOW_HTML)
        picture_refuse_options(&show.picture);
    if (show.format >= SHOW_HTML && show.sheet.wants_answer)
        cli_usage_error("--answers needs a picture format, such as -o book.pdf");
    show.sheet.wants_answer |= show.picture.key_path != NULL;
    show_files(&show, files, output);
    return cli_finish();
}
