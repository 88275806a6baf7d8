/* Reversi. A move is a square, from 0 for a1 to 63 for h8 on any board, or REVERSI_PASS. */
#pragma once

#include "core/record/positions.h"
#include "core/search.h"
#include "games/reversi/sizes.h"

enum { REVERSI_BLACK = 1, REVERSI_WHITE = 2 };

struct reversi {
    struct bitboard board;
    uint64_t legal; /* the squares that the mover may take */
    int32_t side;   /* 4, 6 or 8 squares */
    int16_t mover;  /* black or white, even when the game is over */
    int16_t turn;   /* the mover, or TURN_OVER */
};

extern const struct game reversi_game;
extern const struct entry_format reversi_notations[];
extern const struct solver reversi_solver;
extern const struct strategy reversi_strategies[];
extern const struct rulebook reversi_rulebook;

int reversi_side_of(const struct rules *rules);
struct reversi reversi_position(int side, struct bitboard board, int mover);
struct reversi reversi_opening(int side);
void reversi_play(void *state, int move);
int reversi_owner(const struct reversi *position, int square); /* 0 if it is empty */

void reversi_name_move(int move, char name[static MOVE_NAME_MAX]);
void reversi_write_hint(const void *state, int move, const char *reason, struct text *out);
int reversi_parse_move(const char *name);
enum reading reversi_read(void *state, const struct rules *rules, const char *text,
                          struct error *error);
int reversi_transcript(const struct rules *rules, const char *text,
                       int moves[static TRANSCRIPT_MAX]);
void reversi_write(const void *state, enum position_format format, struct text *out);
void reversi_draw(const struct draw_request *request, struct scene *scene);
void reversi_draw_logo(const struct draw_request *request, struct scene *scene);
