#include "cli/file_names.h"
#include "cmd/play/show.h"
#include "games/catalog.h"

static bool read_game(const struct cli_value *value, const char *text, struct error *error) {
    const struct game **game = value->target;
    *game = catalog_game(text);
    return *game || fail(error, "there is no game called '%.40s'", text);
}

int main(int argc, char **argv) {
    struct show show = {
        .format = -1, .moves = UINT64_MAX, .picture.style.most_per_page = 6, .animation.speed = 2};
    struct text games = catalog_names(CATALOG_DUELS | CATALOG_SOLOS | CATALOG_PUZZLES);
    const struct cli_option options[] = {
        {'f', "format", "FORMAT", "what to write", cli_choice(&show.format, show_formats)},
        cli_output_option(&show.output),
        {'g', "game", "GAME", "the game that bare positions are of",
         cli_offering(&games, (struct cli_value){read_game, &show.game})},
        {'m', "max-moves", "N", "show a record as it stood after N moves",
         cli_number(&show.moves, 0, UINT32_MAX)},
        {0, "every", NULL, "draw every position of a record, not just the last",
         cli_flag(&show.every)},
        animation_options(&show.animation),
        picture_options(&show.picture),
        {0},
    };
    const struct cli_tool tool = {"[FILE...]", "Draw positions of any game, and replay records.",
                                  "reversi-play --new -1 random -m 20 | game-show -o board.png\n"
                                  "dots-play -z 6 -1 beginner | game-show --animate\n"
                                  "mancala-play --new -1 random | game-show -o replay.html"};
    const struct cli_operands files = cli_parse(argc, argv, &tool, options);
    text_free(&games);
    if (show.format < 0)
        show.format = file_name_format(show.output, show_formats, SHOW_TEXT);
    if (show.animation.wanted && show.format < SHOW_TEXT)
        cli_usage_error("--animate is for text: use --every for pictures, or -f html for a replay");
    show_run(&show, files);
    return cli_finish();
}
