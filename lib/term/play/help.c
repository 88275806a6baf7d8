/* The page of rules and keys. */
#include "term/play/play_session.h"

#include "core/puzzle_controls.h"
#include "term/widgets/dialog.h"

static const char board_keys[] = "Arrows     choose among the legal moves\n"
                                 "Enter      play the selected move; so does Space or a click\n";
static const char common_keys[] =
    "Typing     type a move's name, and press Enter\n"
    "<  undo    take back your last move\n"
    ">  redo    play again what you took back\n"
    "!  hint    show a good move; Enter then plays it\n"
    "+ -        make the computer's moves faster or slower\n"
    "PgUp PgDn  scroll a large board; Home and End scroll sideways\n"
    "Esc        the menu: save and leave, give up, and more\n"
    "Ctrl-C     save and quit\n"
    "The words undo, redo, hint, save, quit and resign can be typed too.";

void controls_help(struct terminal *terminal, const struct game *game) {
    struct text text = {0};
    text_printf(&text, "%s\n\n", game->manual);
    if (game->chore)
        text_printf(&text,
                    "Enter, Space or a click turns the cards. Your moves are made for you unless "
                    "you switch on '%s' (--%s on).\n\n",
                    game->chore->label, game->chore->option);
    text_add(&text, game->is_puzzle ? game->controls->keys : board_keys);
    text_add(&text, common_keys);
    dialog_message(terminal, "How to play", text.bytes);
    text_free(&text);
}
