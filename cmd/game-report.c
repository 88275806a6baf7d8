#include <inttypes.h>
#include <unistd.h>

#include "base/guard.h"
#include "cli/cli.h"
#include "cli/file_names.h"
#include "cli/progress.h"
#include "games/catalog.h"
#include "report/history/history.h"
#include "report/page.h"
#include "report/record_summary.h"
#include "report/repeats.h"

enum { PROGRESS_INTERVAL = 4096 };

enum view { VIEW_STANDINGS, VIEW_GAMES, VIEW_HEAD_TO_HEAD };
static const char *const views[] = {"standings", "games", "head-to-head", NULL};
static const char *const titles[] = {"Standings", "Games", "Head to head"};

static bool read_date(const struct cli_value *value, const char *text, struct error *error) {
    *(const char **)value->target = text;
    return record_summary_check_date(text, error);
}

static bool next_summary(struct cli_inputs *inputs, struct repeats *repeats, struct fields *fields,
                         struct record_summary *summary) {
    struct error error;
    while (inputs->reader || cli_next_input(inputs)) {
        const enum read_status status =
            record_summary_read(inputs->reader, fields, summary, &error);
        if (status == READ_OK && !repeats_find(repeats, inputs->reader, fields, &error))
            return true;
        progress_clear();
        if (status == READ_OK) {
            cli_note("%s", error.cause);
            return true;
        }
        repeats->in_file &= status != READ_END;
        if (status == READ_BAD)
            cli_error(&error);
        else if (!cli_next_input(inputs))
            break;
    }
    return false;
}

static void report(struct cli_operands files, enum view view,
                   const struct record_summary_filter *filter, enum table_format format) {
    struct table *games =
        view == VIEW_GAMES ? table_open(format, record_summary_columns, stdout) : NULL;
    struct standings *standings = standings_open(view == VIEW_HEAD_TO_HEAD);
    struct cli_inputs inputs = {.files = files};
    struct repeats repeats = {0};
    struct fields fields = {0};
    struct record_summary summary;
    uint64_t read = 0, kept = 0;
    while (!ferror(stdout) && next_summary(&inputs, &repeats, &fields, &summary)) {
        if (++read % PROGRESS_INTERVAL == 0 && !(games && isatty(STDOUT_FILENO)))
            progress_status("%" PRIu64 " records read", read);
        if (!record_summary_matches(&summary, filter))
            continue;
        kept++;
        if (games)
            record_summary_add_row(games, &summary);
        else
            standings_add(standings, &summary);
    }
    progress_clear();
    if (!read)
        cli_read_nothing();
    if (read && !kept)
        cli_note("no record matches the filters (%" PRIu64 " read)", read);
    if (games)
        table_close(games);
    else
        standings_write(standings, filter->player, format, stdout);
    standings_close(standings);
    reader_close(inputs.reader);
    repeats_free(&repeats);
    fields_free(&fields);
}

int main(int argc, char **argv) {
    struct record_summary_filter filter = {0};
    const char *output = NULL;
    int view = VIEW_STANDINGS, format = -1;
    bool history = false;
    struct text games = catalog_names(CATALOG_DUELS | CATALOG_SOLOS | CATALOG_PUZZLES);
    const struct cli_option options[] = {
        {0, "view", "VIEW", "what each row shows", cli_choice(&view, views)},
        {0, "history", NULL, "read the history of games that people have played",
         cli_flag(&history)},
        {0, "game", "GAME", "include only records of this game",
         cli_suggesting(&games, cli_string(&filter.game))},
        {0, "player", "NAME", "include only this player's games", cli_string(&filter.player)},
        {0, "since", "DATE", "include only games on or after DATE", {read_date, &filter.since}},
        {0, "until", "DATE", "include only games on or before DATE", {read_date, &filter.until}},
        {'f', "format", "FORMAT", "output format", cli_choice(&format, table_formats)},
        cli_output_option(&output),
        {0},
    };
    const struct cli_tool tool = {
        .operands = "[FILE...]",
        .summary = "Make a table of game records. With no files or piped input, read the history.",
        .examples = "dots-play -1 my.lua -2 advanced -n 100 --swap | game-report\n"
                    "game-report --history --view games --since 2026-09\n"
                    "game-report --view head-to-head -o league.html league.rec"};
    struct cli_operands files = cli_parse(argc, argv, &tool, options);
    text_free(&games);
    struct text path = {0}, page = {0};
    if (history && files.count)
        cli_usage_error("give either --history or files of records");
    if (history || (!files.count && isatty(STDIN_FILENO))) {
        struct error error;
        if (!history_input_path(&path, &error))
            cli_die(&error);
        files = (struct cli_operands){.words = &path.bytes, .count = 1};
    }
    if (format < 0)
        format = file_name_format(output, table_formats, TABLE_TEXT);

    guard_keep(GUARD_RECORDS, true);
    cli_redirect_report(output);
    if (format == TABLE_HTML)
        page_begin(&page, titles[view]);
    text_write(&page, stdout);
    report(files, view, &filter, format);
    text_truncate(&page, 0);
    if (format == TABLE_HTML)
        page_end(&page);
    text_write(&page, stdout);
    text_free(&page);
    text_free(&path);
    return cli_finish();
}
