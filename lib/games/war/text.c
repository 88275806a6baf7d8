/* Cards, decks and positions as text. */
#include "games/war/war.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"

static const char ranks[] = "23456789TJQKA", suits[] = "CDHS";

void war_name_card(int card, char name[static MOVE_NAME_MAX]) {
    name[0] = ranks[war_rank(card)];
    name[1] = suits[card % 4];
    name[2] = '\0';
}

/* A suit is its letter or its symbol: solid, hollow, or as the emoji that phones type. */
static bool is_suit(const char *text, int suit) {
    static const char *const symbols[][3] = {
        {"♣", "♧", "♣\uFE0F"}, {"♦", "♢", "♦\uFE0F"}, {"♥", "♡", "♥\uFE0F"}, {"♠", "♤", "♠\uFE0F"}};
    for (size_t i = 0; i < COUNT_OF(*symbols); i++)
        if (strcmp(text, symbols[suit][i]) == 0)
            return true;
    return toupper((unsigned char)*text) == suits[suit] && !text[1];
}

int war_parse_card(const char *name) {
    const bool is_ten = name[0] == '1' && name[1] == '0';
    const int letter = is_ten ? 'T' : toupper((unsigned char)*name);
    const char *rank = letter ? strchr(ranks, letter) : NULL;
    for (int suit = 0; rank && suit < 4; suit++)
        if (is_suit(name + 1 + is_ten, suit))
            return (int)(rank - ranks) * 4 + suit;
    return NO_MOVE;
}

/* Adds the named card to the pile, and refuses a duplicate. */
static bool add_card(struct war_pile *pile, const char *name, bool seen[static WAR_CARDS],
                     struct error *error) {
    const int card = war_parse_card(name);
    if (card == NO_MOVE)
        return fail(error, "'%s' is not a card: write a rank and a suit, such as AS, TD or 2C",
                    name);
    if (seen[card])
        return fail(error, "%s appears twice", name);
    seen[card] = true;
    pile->cards[pile->count++] = card;
    return true;
}

bool war_read_deck(void *state, const struct rules *rules, const char *text, struct error *error) {
    struct war_pile deck = {0};
    bool seen[WAR_CARDS] = {0};
    for (char name[16]; scan_word(&text, LIST_SEPARATORS, name, sizeof name);)
        if (!add_card(&deck, name, seen, error))
            return false;
    war_deal(state, rules, &deck);
    return true;
}

static bool read_value(const char **cursor, const char *name, int32_t min, int32_t max,
                       int32_t *value, struct error *error) {
    char word[24];
    uint64_t number;
    scan_word(cursor, "=,", word, sizeof word);
    if (!parse_number(word, min, max, &number, error))
        return fail(error, "%s: %s", name, error->cause);
    *value = (int32_t)number;
    return true;
}

/* Both formats consist of cards and named numbers, with a slash or "pile 2" between the piles. */
static bool read_words(struct war *war, struct war_pile *placed, const char *text, bool *complete,
                       struct error *error) {
    bool in_pile[WAR_CARDS] = {0}, in_placed[WAR_CARDS] = {0}, valid = true;
    struct war_pile *pile = &war->piles[0];
    int32_t down = war->down;
    int turn;
    while (valid && *(text += strspn(text, " \t\n,|="))) {
        if (game_scan_turn(&text, &turn)) {
            *complete = true;
        } else if (scan_phrase(&text, "pile 1")) {
            pile = &war->piles[0];
        } else if (scan_phrase(&text, "pile 2") || scan_phrase(&text, "/")) {
            pile = &war->piles[1];
        } else if (scan_phrase(&text, "placed")) {
            pile = placed;
        } else if (scan_phrase(&text, "to place")) {
            text += strcspn(text, "\n"); /* derived from the piles */
        } else if (scan_phrase(&text, "rounds")) {
            valid = read_value(&text, "rounds", 1, WAR_ROUNDS_MAX, &war->rounds, error);
        } else if (scan_phrase(&text, "round")) {
            valid = read_value(&text, "round", 1, WAR_ROUNDS_MAX + 1, &war->round, error);
        } else if (scan_phrase(&text, "down")) {
            valid = read_value(&text, "down", 0, WAR_DOWN_MAX, &down, error);
        } else {
            char name[16];
            const size_t length = strcspn(text, " \t\n,|/");
            snprintf(name, sizeof name, "%.*s", (int)MIN(length, sizeof name - 1), text);
            text += length;
            valid = add_card(pile, name, pile == placed ? in_placed : in_pile, error);
        }
    }
    war->down = down;
    return valid;
}

static bool replay_placed(struct war *war, const struct war_pile *placed, struct error *error) {
    war_resolve_battle(war);
    for (int i = 0; i < placed->count; i++) {
        if (placed->count > 2 * war->laid || !war_game.is_legal(war, placed->cards[i]))
            return fail(error, "a card is listed as placed, but it was not won in this round");
        war_game.play(war, placed->cards[i]);
    }
    return true;
}

enum reading war_read(void *state, const struct rules *rules, const char *text,
                      struct error *error) {
    struct war war;
    struct war_pile placed = {0};
    bool complete = *skip_space(text) != '|';
    if (complete && !strchr(text, '/')) {
        error_set(error, "'%.30s' is not a War position, which is two piles such as AS,2C/TD,9H",
                  text);
        return strpbrk(text, "=|") ? READING_BAD : READING_UNRECOGNISED;
    }
    war_deal(&war, rules, &placed);
    if (!read_words(&war, &placed, text, &complete, error))
        return READING_BAD;
    if (!complete) {
        error_set(error, "the diagram must end with a line such as 'player 1 to move'");
        return READING_MORE;
    }
    if (!replay_placed(&war, &placed, error))
        return READING_BAD;
    *(struct war *)state = war;
    return READING_DONE;
}

static void write_cards(const uint8_t *cards, int count, const char *separator, struct text *out) {
    for (int i = 0; i < count; i++) {
        const bool wraps = *separator == ' ' && i % 13 == 0; /* only a diagram's rows wrap */
        if (i > 0)
            text_add(out, wraps ? "\n|          " : separator);
        game_add_move(&war_game, cards[i], out);
    }
}

static void write_line(const struct war *war, struct text *out) {
    const struct rules defaults = rules_default(war_game.settings);
    write_cards(war->piles[0].cards, war->piles[0].count, ",", out);
    text_add_char(out, '/');
    write_cards(war->piles[1].cards, war->piles[1].count, ",", out);
    text_add(out, war->placed.count ? " placed=" : "");
    write_cards(war->placed.cards, war->placed.count, ",", out);
    if (war->round > 1)
        text_printf(out, " round=%d", war->round);
    if (war->down != defaults.value[WAR_DOWN])
        text_printf(out, " down=%d", war->down);
    if (war->rounds != defaults.value[WAR_ROUNDS])
        text_printf(out, " rounds=%d", war->rounds);
}

static void write_row(const char *label, const struct war_pile *pile, struct text *out) {
    text_printf(out, pile->count ? "| %-9s" : "| %s", label);
    write_cards(pile->cards, pile->count, " ", out);
    text_add_char(out, '\n');
}

static void write_diagram(const struct war *war, enum position_format format, struct text *out) {
    text_printf(out, "| round %d, rounds %d, down %d\n", war->round, war->rounds, war->down);
    for (int player = 1; player <= 2; player++) {
        if (format == POSITION_VISIBLE)
            text_printf(out, "| pile %d   %d cards\n", player, war_pile_height(war, player));
        else
            write_row(player == 1 ? "pile 1" : "pile 2", &war->piles[player - 1], out);
    }
    if (war->placed.count)
        write_row("placed", &war->placed, out);
    if (war->taker) {
        text_add(out, "| to place ");
        game_add_legal_moves(&war_game, war, out);
        text_add_char(out, '\n');
    }
    game_add_turn(war->taker, out);
}

void war_write(const void *state, enum position_format format, struct text *out) {
    if (format == POSITION_LINE)
        write_line(state, out);
    else
        write_diagram(state, format, out);
}
