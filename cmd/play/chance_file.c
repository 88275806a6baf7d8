#include "cmd/play/batch.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/title.h"

enum { DICE_MAX = 64 << 20, DECK_BYTES_MAX = 1 << 16, DICE_PER_ROLL_MAX = 8 };

struct dice_player {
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

static _Noreturn void die_at_line(const struct reader *reader, struct error *error) {
    reader_locate_error(reader, error);
    cli_die(error);
}

/* A spreadsheet's empty row counts as blank, and so does the fence of a Markdown code block. */
static bool is_blank(const char *line) {
    char word[4];
    return !scan_word(&line, LIST_SEPARATORS, word, sizeof word) || strcmp(word, "```") == 0;
}

/* Whether any cell of the line starts with a number or a move. */
static bool has_data(const char *line, const void *game) {
    for (char word[MOVE_NAME_MAX]; scan_word(&line, LIST_SEPARATORS, word, sizeof word);
         line += strcspn(line, ",;\t"))
        if (isdigit((unsigned char)*word) || *word == '#' || game_parse_move(game, word) != NO_MOVE)
            return true;
    return false;
}

/* The next line of data, without its comment; NULL at the end. Titles may precede the first. */
static char *next_line(struct reader *reader, const struct game *game, bool is_first) {
    const struct title_rules rules = {.min_letters = 3, .is_data = has_data, .context = game};
    struct error error;
    struct line line;
    enum read_status status;
    while ((status = reader_line(reader, &line, &error)) == READ_OK) {
        char *hash = strchr(line.text, '#');
        if (hash && starts_comment(hash))
            *hash = '\0';
        if (!is_blank(line.text) && !(is_first && is_title_line(line.text, rules)))
            return line.text;
    }
    if (status == READ_BAD)
        cli_die(&error);
    return NULL;
}

static enum ending roll(struct player *player, const struct turn *turn, int *move,
                        struct error *error) {
    struct dice_player *self = (struct dice_player *)player;
    int faces[DICE_PER_ROLL_MAX];
    (void)turn;
    if (self->next == self->faces.length) {
        error_set(error, "the dice ran out, so the game is left unfinished");
        return END_UNFINISHED;
    }
    for (int i = 0; i < self->fixed_chance->dice; i++)
        faces[i] = (uint8_t)self->faces.bytes[self->next++];
    *move = self->fixed_chance->roll(faces);
    return END_NORMAL;
}

static void destroy(struct player *player) {
    text_free(&((struct dice_player *)player)->faces);
    free(player);
}

static bool read_faces(const char *line, int die_faces, struct text *faces, struct error *error) {
    for (char word[24]; scan_word(&line, LIST_SEPARATORS "+", word, sizeof word);) {
        uint64_t face;
        if (!parse_number(word, 1, die_faces, &face, error))
            return fail(error, "'%s' is not a face of a die, from 1 to %d", word, die_faces);
        text_add_char(faces, (char)face);
    }
    if (faces->length > DICE_MAX)
        return fail(error, "there are more dice than the limit of %d", DICE_MAX);
    return true;
}

struct player *chance_file_read_dice(const struct game *game, const char *path) {
    const struct fixed_chance *chance = game->fixed_chance;
    struct reader *reader = open_or_die(path);
    struct text faces = {0};
    struct error error;
    for (const char *line; (line = next_line(reader, game, !faces.length));)
        if (!read_faces(line, chance->die_faces, &faces, &error))
            die_at_line(reader, &error);
    if (!faces.length || faces.length % chance->dice) {
        error_set(&error, "a roll takes %d numbers, and the file has %zu", chance->dice,
                  faces.length);
        die_at_line(reader, &error);
    }
    reader_close(reader);
    struct dice_player *self = allocate(1, sizeof *self);
    *self = (struct dice_player){
        .player = {.choose = roll, .destroy = destroy}, .fixed_chance = chance, .faces = faces};
    return &self->player;
}

/* The deck is dealt again after each line, so that a bad card is reported with its line number. */
void *chance_file_read_deal(const struct game *game, const struct rules *rules, const char *path) {
    void *state = game_copy(game, NULL);
    struct reader *reader = open_or_die(path);
    struct text deck = {0};
    struct error error;
    for (const char *line; (line = next_line(reader, game, !deck.length));) {
        text_printf(&deck, "%s\n", line);
        if (deck.length > DECK_BYTES_MAX) {
            error_set(&error, "the file is far longer than any deck");
            die_at_line(reader, &error);
        }
        if (!game->fixed_chance->deal(state, rules, deck.bytes, &error))
            die_at_line(reader, &error);
    }
    if (!deck.length) {
        error_set(&error, "there are no cards in the file");
        die_at_line(reader, &error);
    }
    text_free(&deck);
    reader_close(reader);
    return state;
}
