/* Cases for reversi-rules. Runs of discs are laid outward from the move. The case is then sorted by
 * the directions that flip, and by its traps: the careless scans that would flip something else. */
#include "core/rulebook.h"

#include "base/embed.h"
#include "games/reversi/reversi.h"

enum { DIRECTIONS = 8 }; /* each is also the index of its rule */
enum { SEVERAL = DIRECTIONS, ENCLOSED, EDGES, PASS, ILLEGAL, MIXED };

#define FLIPS(where) "Discs flip in a line that runs " where " from the move to a disc of yours."

static const struct rule rules[] = {
    {"north", FLIPS("up")},
    {"north-east", FLIPS("up and right")},
    {"east", FLIPS("right")},
    {"south-east", FLIPS("down and right")},
    {"south", FLIPS("down")},
    {"south-west", FLIPS("down and left")},
    {"west", FLIPS("left")},
    {"north-west", FLIPS("up and left")},
    [SEVERAL] = {"several", "One move flips discs in every direction in which it encloses some."},
    [ENCLOSED] = {"enclosed", "Only an unbroken line between the move and your nearest disc flips. "
                              "A flipped disc flips nothing more."},
    [EDGES] = {"edges", "A line may start or end on the edge of the board, but never goes past it "
                        "or wraps around."},
    [PASS] = {"pass", "The turn changes after every move, even if the other player must then pass. "
                      "A pass is legal only when no other move is."},
    [ILLEGAL] = {"illegal", "A move must be on an empty square, and must flip at least one disc."},
    [MIXED] = {"mixed", "Each of the eight directions is scanned on its own, however full the "
                        "board is. Even one legal move, on an edge, forbids a pass."},
    {0},
};

static const int column_steps[DIRECTIONS] = {0, 1, 1, 1, 0, -1, -1, -1};
static const int row_steps[DIRECTIONS] = {-1, -1, 0, 1, 1, 1, 0, -1};

#define TOP_ROW UINT64_C(0xFF)

static uint64_t rim_of(int side) {
    return sized_squares(side) & ~(sized_squares(side - 2) << square_of(1, 1));
}

/* The squares that are left to the rule about edges. No line fits inside the rim of 4x4. */
static uint64_t reserved_squares(int side) {
    return side > REVERSI_SIDE_MIN ? rim_of(side) : 0;
}

/* Mistakes in scanning a line. */
enum trap {
    NEXT_ROW = 1 << 0,      /* past the side is the next row, as in a flat array */
    FAR_SIDE = 1 << 1,      /* past any edge is the opposite edge, as with an index of -1 */
    ENDS_AT_EDGE = 1 << 2,  /* a run flips if it reaches the edge */
    ENDS_AT_EMPTY = 1 << 3, /* or an empty square */
    SKIPS_GAPS = 1 << 4,
    SKIPS_OWN = 1 << 5,
    CASCADES = 1 << 6, /* flipped discs flip others */

    EDGE_TRAPS = NEXT_ROW | FAR_SIDE | ENDS_AT_EDGE,
};

/* The next square in a direction, or NO_MOVE. */
static int step(int side, int square, int direction, unsigned trap) {
    const int column = square % REVERSI_SIDE + column_steps[direction];
    const int row = square / REVERSI_SIDE + row_steps[direction];
    const int index = row * side + column;
    if (trap == FAR_SIDE)
        return square_of((column + side) % side, (row + side) % side);
    if (trap != NEXT_ROW && (column < 0 || column >= side))
        return NO_MOVE;
    return index < 0 || index >= side * side ? NO_MOVE : sized_square(side, index);
}

/* The discs that flip in one direction, by a scan that falls into the trap, if any. */
static uint64_t scan(int side, struct bitboard board, int move, int direction, unsigned trap) {
    uint64_t run = 0, flips = 0;
    int at = step(side, move, direction, trap);
    for (; at != NO_MOVE && at != move; at = step(side, at, direction, trap)) {
        if (board.other >> at & 1) {
            run |= square_bit(at);
        } else if (board.own >> at & 1) {
            flips = run;
            if (trap != SKIPS_OWN)
                return flips;
        } else if (trap != SKIPS_GAPS) {
            return trap == ENDS_AT_EMPTY ? run : flips;
        }
    }
    return trap == ENDS_AT_EDGE ? run : flips;
}

struct survey {
    uint64_t flips, anchors; /* an anchor is the mover's disc at the end of a line that flips */
    unsigned directions, traps;
    int wraps_toward; /* a direction in which a scan that wraps around goes wrong, from 1; or 0 */
};

static struct survey survey_move(int side, struct bitboard board, int move) {
    struct survey found = {0};
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const uint64_t flips = scan(side, board, move, direction, 0);
        for (unsigned trap = 1; trap < CASCADES; trap *= 2) {
            if (scan(side, board, move, direction, trap) == flips)
                continue;
            found.traps |= trap;
            if (trap & (NEXT_ROW | FAR_SIDE))
                found.wraps_toward = direction + 1;
        }
        if (!flips)
            continue;
        const int stride = step(side, move, direction, 0) - move;
        found.anchors |= square_bit(move + stride * (count_squares(flips) + 1));
        found.directions |= 1 << direction;
        found.flips |= flips;
    }
    const struct bitboard after = bitboard_pass(bitboard_apply(board, move, found.flips));
    for (uint64_t left = found.flips; left; left &= left - 1)
        found.traps |= bitboard_flips(after, first_square(left)) ? CASCADES : 0;
    return found;
}

static void put_disc(struct bitboard *board, int square, bool is_own) {
    if (bitboard_empties(*board) >> square & 1)
        *(is_own ? &board->own : &board->other) |= square_bit(square);
}

/* Lays a run of the opponent's discs, and usually one of the mover's: next to it or after a gap. */
static void lay_line(int side, struct bitboard *board, int move, int direction, unsigned trap,
                     struct rng *rng) {
    const int run = 1 + random_few(rng, side - 2), ending = (int)rng_below(rng, 8);
    const char *const endings[] = {"", "-X", "XOX", "X", "X", "X", "X", "X"};
    int at = move;
    for (int i = 0; i < run || endings[ending][i - run]; i++) {
        at = step(side, at, direction, trap);
        if (at == NO_MOVE || at == move)
            return;
        if (i < run || endings[ending][i - run] != '-')
            put_disc(board, at, i >= run && endings[ending][i - run] == 'X');
    }
}

/* Lays the opponent's discs from the move to the edge, and one of the mover's on it. */
static void lay_line_to_edge(int side, struct bitboard *board, int move, int direction) {
    for (int at = move; (at = step(side, at, direction, 0)) != NO_MOVE;)
        put_disc(board, at, step(side, at, direction, 0) == NO_MOVE);
}

static struct bitboard lay_board(int side, int rule, int move, struct rng *rng) {
    struct bitboard board = {0};
    int lines = rule < DIRECTIONS ? 1 : (int)rng_below(rng, 2 * DIRECTIONS);
    if ((rule == EDGES || rule == MIXED) && rng_below(rng, 4) == 0) {
        const int direction = (int)rng_below(rng, DIRECTIONS);
        lay_line_to_edge(side, &board, move, direction);
        if (rule == EDGES)
            lay_line_to_edge(side, &board, move, (direction + 1) % DIRECTIONS);
        lines = 0;
    }
    for (int i = 0; i < lines; i++) {
        const int direction = rule < DIRECTIONS ? rule : (int)rng_below(rng, DIRECTIONS);
        const bool may_wrap = rule == EDGES || rule == MIXED;
        lay_line(side, &board, move, direction, may_wrap ? rng_below(rng, FAR_SIDE + 1) : 0, rng);
    }
    for (int extra = random_few(rng, rule == MIXED ? 3 * side * side : 6); extra > 0; extra--) {
        const int square = random_square(sized_squares(side), rng);
        put_disc(&board, square, rng_below(rng, 2));
    }
    const bool is_inland = rule != EDGES && rule != PASS && rule != MIXED;
    const uint64_t kept = ~square_bit(move) & (is_inland ? ~reserved_squares(side) : UINT64_MAX);
    return (struct bitboard){.own = board.own & kept, .other = board.other & kept};
}

/* The edges on which all these squares lie, as four bits. */
static unsigned edges_of(int side, uint64_t squares) {
    const uint64_t edges[] = {TOP_ROW, TOP_ROW << square_of(0, side - 1), BITBOARD_FILE_A,
                              BITBOARD_FILE_A << (side - 1)};
    unsigned found = 0;
    for (int i = 0; i < 4; i++)
        found |= squares & ~edges[i] ? 0 : 1 << i;
    return found;
}

/* Whether the move suits the rule. A legal move that is not about directions flips in two at least,
 * so that it stays legal for a program that misses one. */
static bool suits(int side, int rule, int move, const struct survey *found) {
    const int directions = count_squares(found->directions);
    const bool is_inland = !(reserved_squares(side) >> move & 1) && !(found->traps & EDGE_TRAPS);
    switch (rule) {
    case SEVERAL:
        return is_inland && directions > 1 && !found->traps;
    case ENCLOSED:
        return is_inland && directions > 1 && found->traps;
    case EDGES:
        return (!is_inland || edges_of(side, found->anchors)) && directions > 1 &&
               !(found->traps & ~EDGE_TRAPS);
    case PASS:
        return is_inland && directions > 1;
    case ILLEGAL:
        return is_inland && (directions == 0 || (directions > 1 && !found->traps));
    case MIXED:
        return true;
    default:
        return is_inland && found->directions == 1U << rule && !found->traps;
    }
}

static uint64_t variety_of(int rule, const struct reversi *position, int move,
                           const struct survey *found) {
    const int directions = count_squares(found->directions), flips = count_squares(found->flips);
    const int side = position->side;
    const int empties = count_squares(sized_empties(side, position->board));
    const bool touches_other = with_neighbours(square_bit(move)) & position->board.other;
    const bool on_rim = rim_of(side) >> move & 1;
    switch (rule) {
    case SEVERAL:
        return VARIETY(directions, position->mover);
    case ENCLOSED:
        return found->traps;
    case EDGES:
        if (found->traps)
            return VARIETY(found->traps, found->wraps_toward);
        return VARIETY(on_rim, edges_of(side, on_rim ? square_bit(move) : found->anchors), 0);
    case ILLEGAL:
        return VARIETY(found->traps, touches_other, directions > 0, reversi_owner(position, move),
                       position->mover);
    case MIXED:
        if (directions == 1)
            return VARIETY(found->directions, flips == side - 2, on_rim);
        return VARIETY(directions > 0, found->wraps_toward, empties < side * side / 2, 0);
    default:
        return VARIETY(flips, position->mover);
    }
}

/* A pass is a fair question if no trap, and no one missed direction, changes whether it is legal.
 */
static bool is_clear_pass(int side, struct bitboard board) {
    unsigned directions = 0, traps = 0;
    const uint64_t legal = sized_moves(side, board);
    for (uint64_t left = legal ? legal : sized_empties(side, board); left; left &= left - 1) {
        const struct survey found = survey_move(side, board, first_square(left));
        directions |= found.directions;
        traps |= found.traps & (NEXT_ROW | FAR_SIDE | SKIPS_GAPS | SKIPS_OWN);
    }
    return legal ? count_squares(directions) > 2 : !traps;
}

/* Leaves the discs that should flip to the rules about directions. */
static void tolerate_missed_flips(int side, uint64_t flips, struct rule_case *out) {
    for (int index = 0; index < side * side; index++)
        if (flips >> sized_square(side, index) & 1)
            out->tolerated.bytes[index] = '?';
}

/* Puts a disc on the edge, and one of the other colour beside it, which cannot enclose it. More of
 * that colour fill the squares from which a scan that wraps around would. */
static void put_safe_pair(int side, struct bitboard *board, struct rng *rng) {
    const int square = random_square(rim_of(side), rng), inward = (int)rng_below(rng, DIRECTIONS);
    const int outward = (inward + DIRECTIONS / 2) % DIRECTIONS;
    const int others[] = {step(side, square, inward, 0), step(side, square, outward, NEXT_ROW),
                          step(side, square, outward, FAR_SIDE)};
    put_disc(board, square, true);
    for (int i = 0; i < 3; i++)
        if (others[i] != NO_MOVE)
            put_disc(board, others[i], false);
}

/* A move or a pass. Half of the boards are cleared so that the next player is likely to be stuck.
 */
static bool try_pass(int side, struct bitboard board, int move, struct rng *rng,
                     struct rule_case *out) {
    const bool passes = rng_below(rng, 2);
    if (rng_below(rng, 2)) {
        board.other = passes ? 0 : bitboard_flips(board, move);
        board.own &= passes ? rng_next(rng) : UINT64_MAX;
        put_safe_pair(side, &board, rng);
        board = passes ? bitboard_pass(board) : board;
    }
    const struct survey found = survey_move(side, board, move);
    const struct reversi position = reversi_position(side, board, 1 + (int)rng_below(rng, 2));
    const struct bitboard next = passes ? board : bitboard_play(board, move);
    const bool is_fair = passes ? is_clear_pass(side, board)
                                : position.legal >> move & 1 && suits(side, PASS, move, &found);
    if (!is_fair || reversi_position(side, next, position.mover).turn == TURN_OVER)
        return false;
    out->variety = VARIETY(passes, sized_moves(side, next) == 0, position.mover);
    out->size = count_squares(board.own | board.other);
    rule_case_from_move(&reversi_game, &position, passes ? REVERSI_PASS : move, JUDGE_TURN, out);
    return true;
}

static bool try_case(const struct game *game, const struct rules *settings, int rule,
                     struct rng *rng, struct rule_case *out) {
    const int side = reversi_side_of(settings);
    const int move = random_square(sized_squares(side), rng);
    struct bitboard board = lay_board(side, rule, move, rng);
    if (rule == PASS)
        return try_pass(side, board, move, rng, out);
    const struct survey found = survey_move(side, board, move);
    if (rule == ILLEGAL && found.flips && rng_below(rng, 2))
        put_disc(&board, move, rng_below(rng, 2));
    const struct reversi position = reversi_position(side, board, 1 + (int)rng_below(rng, 2));
    if (!suits(side, rule, move, &found) || position.turn == TURN_OVER)
        return false;
    out->size = count_squares(board.own | board.other);
    out->variety = variety_of(rule, &position, move, &found);
    if (rule == MIXED && position.legal && edges_of(side, position.legal) && rng_below(rng, 2)) {
        /* A search for legal moves that stops short of an edge would allow this pass. */
        out->variety = VARIETY(edges_of(side, position.legal));
        rule_case_from_move(game, &position, REVERSI_PASS, JUDGE_ALL, out);
        return true;
    }
    const enum judged judged = rule == ILLEGAL ? JUDGE_LEGALITY : JUDGE_BOARD;
    rule_case_from_move(game, &position, move, rule == MIXED ? JUDGE_ALL : judged, out);
    if (rule == ENCLOSED || rule == EDGES)
        tolerate_missed_flips(side, found.flips, out);
    return true;
}

EMBED(reversi_rules_rubric, "scripts/rubrics/reversi-rules.lua");

const struct rulebook reversi_rulebook = {
    .manual = "A question is a position, a tab and a move. A position is 64 squares, each X, O or "
              "-, row by row from a1 at the top left to h8; then a space and the player to move, X "
              "or O. On a board of 6x6 or 4x4, it has 36 or 16 squares. A move is a square, such "
              "as d3, or pass. Answer with the next position, or "
              "with illegal. The turn always changes: a player who has no move must pass, and no "
              "other player may.",
    .default_rubric = reversi_rules_rubric,
    .rules = rules,
    .try_case = try_case,
    .has_turn_word = true,
};
