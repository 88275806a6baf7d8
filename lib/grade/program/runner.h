/* Builds and runs a student's program, in any language, with the teacher's commands. */
#pragma once

#include "grade/intake/submission.h"
#include "players/external/command.h"

enum { RUNNER_CPU_SECONDS_MAX = 86400 };

/* From the command line, or else from the rubric. In a command, {} stands for the player's file. */
struct runner_settings {
    const char *run;      /* NULL when students write Lua */
    const char *build;    /* may be NULL */
    const char *with;     /* the path of the teacher's files; may be NULL */
    uint64_t cpu_seconds; /* for one run */
    bool trust;           /* do not confine the programs */
    struct submission teacher_files;
};

/* settings.c */

/* Reads a file, or every file under a folder, and mixes them into *hash. The player is the only
 * file, or one whose name matches `pattern`, which may be NULL. Free `files` even on failure. */
bool runner_read_files(const char *path, const char *pattern, struct submission *files,
                       uint64_t *hash, struct error *error);

/* Fails if the commands or the machine would make every program fail. */
bool runner_check(const struct runner_settings *settings, struct error *error);

/* Fails if the command names a file that the teacher has, but this submission's program lacks. */
bool runner_check_files(const struct runner_settings *settings, const struct submission *submission,
                        const char *command, struct error *error);

/* runner.c: one student's program. */
struct runner {
    const struct runner_settings *settings;
    struct text folder, file; /* a temporary folder, and the player's name in it */
    struct text run, build;   /* the commands, with the file in place of {} */
    struct program program;   /* runs `run` in `folder` */
    struct text build_log;    /* not empty if the build failed and said why */
    bool build_failed, has_answered, has_hung;
};

/* Unpacks and builds the submission. Call runner_close afterwards, whatever the status. */
enum grade_status runner_open(struct runner *runner, const struct runner_settings *settings,
                              const struct submission *submission, struct error *error);
void runner_close(struct runner *runner);

struct player_factory *runner_make_player(const struct runner *runner); /* for games */

/* Runs the program once, and appends its stdout and stderr to `log`. Release `run` with
 * command_free. */
enum ending runner_run(const struct runner *runner, const char *input, struct command_run *run,
                       struct text *log, struct error *error);

/* These append shell commands for a student to paste. runner_add_build adds "BUILD && ", or
 * nothing. runner_add_rerun builds the program and runs it on `input`, unless that is very long. */
void runner_add_build(const struct runner *runner, struct text *out);
void runner_add_rerun(const struct runner *runner, const char *input, struct text *out);

/* lines.c: for a program that answers each line of its input with one line. */
struct line_reply {
    enum ending ending;
    struct text answer; /* trimmed; the caller frees it */
    struct error cause; /* unless the ending is END_NORMAL */
    bool skipped;       /* the fault was on an earlier line, so this one was not tried */
};

/* Fills one reply for each line; the lines have no newlines. They normally all go to one process.
 * Its stderr is appended to `log`. */
void runner_ask_lines(struct runner *runner, const char *const *lines, size_t count,
                      struct line_reply *replies, struct text *log);

/* compare.c */
enum comparison { COMPARE_LINES, COMPARE_WORDS, COMPARE_EXACT };

/* On a mismatch, the error describes the first difference. */
bool compare_output(enum comparison how, const struct text *actual, const struct text *expected,
                    struct error *error);
