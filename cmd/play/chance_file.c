#include "cmd/play/chance_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/cli.h"
#include "core/fixed_chance.h"

enum { DICE_BYTES_MAX = 64 << 20, DECK_BYTES_MAX = 1 << 16, DICE_A_ROLL_MAX = 8 };

struct dice {
    struct player player;
    const struct fixed_chance *fixed_chance;
    struct text faces; /* a byte each */
    size_t next;
};

static struct reader *open_or_die(const char *path) {
    struct error error;
    struct reader *reader = reader_open(path, &error);
    if (!reader)
        cli_die(&error);
    return reader;
}

static _Noreturn void refuse(const struct reader *reader, struct error *error) {
    reader_locate_error(reader, error);
    cli_die(error);
}

/* A spreadsheet's empty row is blank too, as is the fence of a Markdown block. */
static bool is_blank(const char *line) {
    char word[4];
    return !scan_word(&line, LIST_SEPARATORS, word, sizeof word) || strcmp(word, "```") == 0;
}

/* The next line that says something, without its comment; NULL at the end. */
static char *next_line(struct reader *reader) {
    struct error error;
    struct line line;
    enum read_status status;
    while ((status = reader_line(reader, &line, &error)) == READ_OK) {
        char *hash = strchr(line.text, '#');
        if (hash && starts_comment(hash))
            *hash = '\0';
        if (!is_blank(line.text))
            return line.text;
    }
    if (status == READ_BAD)
        cli_die(&error);
    return NULL;
}

/* A title or a row of headings has a word, and no cell that starts with a number, a card or a
 * spreadsheet's error. */
static bool is_heading(const struct game *game, const char *line) {
    int letters = 0;
    for (const char *at = line; *at && letters < 3; at++)
        letters = isalpha((unsigned char)*at) ? letters + 1 : 0;
    for (char word[MOVE_NAME_MAX]; scan_word(&line, LIST_SEPARATORS, word, sizeof word);
         line += strcspn(line, ",;\t"))
        if (isdigit((unsigned char)*word) || *word == '#' || game_parse_move(game, word) != NO_MOVE)
            return false;
    return letters == 3;
}

static enum ending roll(struct player *player, const struct turn *turn, int *move,
                        struct error *error) {
    struct dice *dice = (struct dice *)player;
    int faces[DICE_A_ROLL_MAX];
    (void)turn;
    if (dice->next == dice->faces.length) {
        error_set(error, "the dice ran out, so the game is left unfinished");
        return END_UNFINISHED;
    }
    for (int i = 0; i < dice->fixed_chance->dice; i++)
        faces[i] = (uint8_t)dice->faces.bytes[dice->next++];
    *move = dice->fixed_chance->roll(faces);
    return END_NORMAL;
}

static void put_away(struct player *player) {
    text_free(&((struct dice *)player)->faces);
    free(player);
}

struct player *luck_read_dice(const struct game *game, const char *path) {
    struct dice *dice = allocate(1, sizeof *dice);
    struct reader *reader = open_or_die(path);
    struct error error;
    *dice = (struct dice){{roll, put_away}, game->fixed_chance};
    for (const char *line; (line = next_line(reader));) {
        if (!dice->faces.length && is_heading(game, line))
            continue;
        for (char word[24]; scan_word(&line, LIST_SEPARATORS "+", word, sizeof word);) {
            uint64_t face;
            if (!parse_number(word, 1, game->fixed_chance->die_faces, &face, &error)) {
                error_set(&error, "'%s' is not what one die shows, from 1 to %d", word,
                          game->fixed_chance->die_faces);
                refuse(reader, &error);
            }
            text_add_char(&dice->faces, (char)face);
        }
        if (dice->faces.length > DICE_BYTES_MAX) {
            error_set(&error, "there are more dice than the limit of %d", DICE_BYTES_MAX);
            refuse(reader, &error);
        }
    }
    if (!dice->faces.length || dice->faces.length % game->fixed_chance->dice) {
        error_set(&error, "a roll takes %d numbers, and the file has %zu", game->fixed_chance->dice,
                  dice->faces.length);
        refuse(reader, &error);
    }
    reader_close(reader);
    return &dice->player;
}

/* The deck is tried again after each line, so that a bad card is blamed on its own. */
void *luck_read_deal(const struct game *game, const struct rules *rules, const char *path) {
    void *state = game_copy(game, NULL);
    struct reader *reader = open_or_die(path);
    struct text deck = {0};
    struct error error;
    for (const char *line; (line = next_line(reader));) {
        if (!deck.length && is_heading(game, line))
            continue;
        text_printf(&deck, "%s\n", line);
        error_set(&error, "the file is far longer than any deck");
        if (deck.length > DECK_BYTES_MAX ||
            !game->fixed_chance->deal(state, rules, deck.bytes, &error))
            refuse(reader, &error);
    }
    if (!deck.length) {
        error_set(&error, "there are no cards in the file");
        refuse(reader, &error);
    }
    text_free(&deck);
    reader_close(reader);
    return state;
}
