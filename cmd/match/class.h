/* A class in a tournament. It is read as game-grade reads it, and each student or team that handed
 * in code is one player. */
#pragma once

#include "cmd/grade/class_input.h"
#include "cmd/grade/program_options.h"
#include "grade/rubric/rubric.h"
#include "match/tournament.h"

/* A student who works alone, or a team. */
struct entry {
    const struct student *author;   /* whose submission plays */
    char *name;                     /* in the table and the records */
    struct player_factory *factory; /* the tournament's; NULL if there is nothing to play */
    bool is_guest;                  /* the teacher's, so it takes no place */
    enum grade_status status;
    struct error cause; /* unless the status is GRADE_OK */
};

struct match_class {
    bool is_wanted; /* an option asks for a class */
    struct class_input input;
    struct rubric_options rubric_options;
    struct program_options program_options;
    struct cli_option options[6];

    struct subject subject;
    struct rubric rubric; /* says only how to find and run the players */
    struct class class;
    struct entry *entries;
    size_t count;
    size_t *entry_of; /* for each student, the index of the entry */
};

/* A row for the tool's table of options. */
struct cli_option match_class_options(struct match_class *class);

/* Whether the operand can only be students' work: a folder, an archive, or any file but Lua. */
bool is_download(const struct game *game, const char *operand);

/* Reads the submissions, builds the programs on several threads, and notes on stderr who does not
 * play. Exits if the teacher's settings or the machine would keep a student out. */
void match_class_open(struct match_class *class, const struct game *game,
                      struct cli_operands submissions, int threads);

/* Enters the students who came from that operand, or with `is_from` false, all the others. */
void match_class_enter(struct match_class *class, struct tournament *tournament,
                       const char *operand, bool is_from);

void match_class_free(struct match_class *class); /* after tournament_free */
