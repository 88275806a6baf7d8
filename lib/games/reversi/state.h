/* The state behind reversi_game, and the hooks that have files of their own. */
#pragma once

#include "core/search.h"
#include "games/reversi/bitboard.h"

enum { BLACK = 1, WHITE = 2 };

struct reversi {
    struct board board;
    uint64_t legal; /* the squares that the mover may take */
    int32_t mover;  /* BLACK or WHITE, even when the game is over */
    int32_t turn;   /* the mover, or TURN_OVER */
};

struct reversi reversi_position(struct board board, int mover);
void reversi_play(void *state, int move);

static inline uint64_t reversi_discs(const struct reversi *position, int player) {
    return player == position->mover ? position->board.own : position->board.other;
}

static inline int reversi_owner(const struct reversi *position, int square) { /* 0 for no one */
    return BLACK * (int)(reversi_discs(position, BLACK) >> square & 1) +
           WHITE * (int)(reversi_discs(position, WHITE) >> square & 1);
}

/* forms.c */
void reversi_name_move(int move, char name[static MOVE_NAME_MAX]);
int reversi_parse_move(const char *name);
enum reading reversi_read(void *state, const struct rules *rules, const char *text,
                          struct error *error);
int reversi_transcript(const char *text, int moves[static TRANSCRIPT_MAX]);
void reversi_write(const void *state, enum position_format form, struct text *out);

/* scene.c */
void reversi_draw(const struct draw_request *moment, struct scene *scene);

/* solver.c */
extern const struct solver reversi_solver;

/* players.c */
extern const struct strategy reversi_strategies[];
