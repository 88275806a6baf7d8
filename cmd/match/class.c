#include "cmd/match/class.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/pool.h"
#include "cli/cli.h"
#include "cli/progress.h"
#include "cmd/grade/input.h"
#include "cmd/match/entrant.h"
#include "cmd/match/players.h"
#include "grade/intake/paths.h"
#include "grade/intake/timestamp.h"
#include "match/crosstable.h"

struct cli_option match_class_options(struct match_class *class) {
    bool *wanted = &class->is_wanted;
    const struct cli_option options[COUNT_OF(class->options)] = {
        cli_heading("A class"),
        class_input_options(&class->input, RELEASE_1_1),
        {0, "one", NULL, "read a folder or archive as one student",
         cli_given(wanted, cli_flag(&class->class.one_student)), .since = RELEASE_1_1},
        {'r', "rubric", "FILE", "find, build and run the players as this rubric does",
         cli_given(wanted, cli_string(&class->rubric_options.path)), .since = RELEASE_1_1},
        program_options(&class->program_options, &class->rubric_options.runner, wanted,
                        RELEASE_1_1),
    };
    memcpy(class->options, options, sizeof options);
    for (struct cli_option *row = class->input.options; row->name; row++)
        row->value.given = wanted;
    return cli_include(class->options);
}

/* A built-in player's name keeps its meaning, even if a folder has it too. */
bool is_download(const struct game *game, const char *operand) {
    if (script_is_named(operand))
        return false;
    struct error ignored;
    struct player_factory *builtin = builtin_open(game, operand, &ignored);
    const bool is_builtin = builtin != NULL;
    player_factory_free(builtin);
    const bool looks_like_path = !strchr(operand, ':') && strpbrk(operand, "./");
    return !is_builtin &&
           (looks_like_path || strcmp(operand, "-") == 0 || access(operand, F_OK) == 0);
}

static void load_rubric(struct match_class *class, const struct game *game) {
    struct rubric_options *options = &class->rubric_options;
    const struct rubric *rubric = &class->rubric;
    struct error error;
    class->subject = (struct subject){.name = game->name, .title = game->title, .game = game};
    options->subject = &class->subject;
    options->seed = RUBRIC_DEFAULT_SEED;
    options->only = "1"; /* no test is run, and loading one may be slow */
    grade_input_load_rubric(&class->rubric, options);
    if (rubric->runner.run && !runner_check(&rubric->runner, &error))
        cli_die(&error);
    static const char *const unused[] = {"rules", "limits", "withhold"};
    for (size_t i = 0; options->path && i < COUNT_OF(unused); i++)
        if (field_get(&rubric->table, unused[i]))
            cli_note("%s: its '%s' does not apply to a tournament", options->path, unused[i]);
}

/* A site may give one submission to several students, who then have the same uploads. */
static bool share_uploads(const struct student *a, const struct student *b) {
    return a->handins && b->handins && a->handins->upload == b->handins->upload;
}

static bool are_teammates(const struct student *a, const struct student *b) {
    return a->team && b->team ? strcmp(a->team, b->team) == 0 : share_uploads(a, b);
}

/* The index of the entry of the student's team, or class->count if it has none yet. */
static size_t find_team(const struct match_class *class, const struct student *student) {
    size_t index = 0;
    while (index < class->count && !are_teammates(class->entries[index].author, student))
        index++;
    return index;
}

/* Whether a member's submission replaces the team's earlier choice. Without times, the first stays.
 */
static bool supersedes(const struct student *member, const struct student *chosen) {
    struct timestamp time, chosen_time;
    struct error ignored;
    if (member->is_empty || chosen->is_empty)
        return !member->is_empty;
    return timestamp_parse(member->lateness.time, &time, &ignored) &&
           timestamp_parse(chosen->lateness.time, &chosen_time, &ignored) &&
           timestamp_difference(chosen_time, time) > 0;
}

static void note_unused_submissions(const struct match_class *class) {
    for (size_t i = 0; i < class->class.count; i++) {
        const struct student *member = &class->class.students[i];
        const struct student *author = class->entries[class->entry_of[i]].author;
        if (!member->is_empty && !share_uploads(member, author))
            cli_note("team %s plays the code of %s, not that of %s", member->team, author->name,
                     member->name);
    }
}

/* A file that is named beside a download is a student's only if something says whose it is. */
static bool is_guest(const struct class *class, const struct student *student) {
    if (!class->has_download || !student->handins || student->enrolment || student->team)
        return false;
    return student->handins->alone && class->uploads.items[student->handins->upload].is_operand;
}

static void group_teams(struct match_class *class) {
    class->entries = allocate(class->class.count + 1, sizeof *class->entries);
    class->entry_of = allocate(class->class.count + 1, sizeof *class->entry_of);
    for (size_t i = 0; i < class->class.count; i++) {
        const struct student *student = &class->class.students[i];
        const size_t index = class->entry_of[i] = find_team(class, student);
        struct entry *entry = &class->entries[index];
        class->count += index == class->count;
        if (!entry->author || supersedes(student, entry->author))
            entry->author = student;
        entry->is_guest = is_guest(&class->class, student);
    }
    note_unused_submissions(class);
}

/* A team with no name has those of its members. A record would lose white space at the ends. */
static char *name_of(const struct match_class *class, const struct entry *entry) {
    struct text members = {0};
    for (size_t i = 0; i < class->class.count; i++) {
        if (&class->entries[class->entry_of[i]] != entry)
            continue;
        char *member = student_display_name(&class->class.students[i]);
        text_printf(&members, "%s%s", members.length ? " & " : "", member);
        free(member);
    }
    char *full = printable_copy(entry->author->team ? entry->author->team : text_string(&members));
    text_free(&members);
    const char *trimmed = trim(full);
    char *name = duplicate_string(*trimmed ? trimmed : "student");
    free(full);
    return name;
}

/* Namesakes are told apart by their ids. */
static void name_entries(struct match_class *class) {
    json_t *counts = json_object();
    for (struct entry *entry = class->entries; entry < class->entries + class->count; entry++) {
        entry->name = name_of(class, entry);
        const json_int_t count = json_integer_value(json_object_get(counts, entry->name));
        json_object_set_new(counts, entry->name, json_integer(count + 1));
    }
    for (struct entry *entry = class->entries; entry < class->entries + class->count; entry++) {
        if (json_integer_value(json_object_get(counts, entry->name)) < 2 || !*entry->author->id)
            continue;
        struct text name = {0};
        text_printf(&name, "%s (%s)", entry->name, entry->author->id);
        free(entry->name);
        entry->name = name.bytes;
    }
    json_decref(counts);
}

struct loader {
    struct match_class *class;
    size_t next, done;
};

static bool next_entry(void *context, void *slot) {
    struct loader *loader = context;
    if (loader->next == loader->class->count)
        return false;
    *(struct entry **)slot = &loader->class->entries[loader->next++];
    return true;
}

static void load_entry(void *context, void *slot) {
    const struct match_class *class = ((struct loader *)context)->class;
    struct entry *entry = *(struct entry **)slot;
    entry->factory = entrant_open(&class->class, entry->author, &class->rubric.runner,
                                  &entry->status, &entry->cause);
}

static bool count_entry(void *context, void *slot) {
    struct loader *loader = context;
    const struct entry *entry = *(struct entry **)slot;
    progress_bar(++loader->done, loader->class->count, "students");
    return entry->status != GRADE_UNGRADED;
}

static void load_entries(struct match_class *class, int threads) {
    struct loader loader = {.class = class};
    const struct pipeline pipeline = {.job_size = sizeof(struct entry *),
                                      .context = &loader,
                                      .produce = next_entry,
                                      .work = load_entry,
                                      .consume = count_entry};
    pool_run(&pipeline, threads);
    progress_clear();
    for (struct entry *entry = class->entries; entry < class->entries + class->count; entry++) {
        struct error error;
        error_set(&error, "%s cannot play: %s", entry->name, entry->cause.cause);
        if (entry->status == GRADE_UNGRADED) /* everyone's place would be in doubt */
            cli_die(&error);
        if (entry->status == GRADE_MISSING)
            cli_note("%s", error.cause);
    }
}

void match_class_open(struct match_class *class, const struct game *game,
                      struct cli_operands submissions, int threads) {
    class_input_open(&class->input);
    load_rubric(class, game);
    grade_input_read(&class->input, submissions, &class->rubric, &class->class);
    if (cli_status() == STATUS_ERROR)
        cli_die(&(struct error){"no game is played, since part of the class cannot be read"});
    group_teams(class);
    size_t players = 0;
    for (size_t i = 0; i < class->count; i++)
        players += !class->entries[i].author->is_empty;
    if (players > CROSSTABLE_PLAYERS_MAX)
        cli_usage_error("the class has %zu players, and the limit is %d", players,
                        CROSSTABLE_PLAYERS_MAX);
    name_entries(class);
    load_entries(class, threads);
}

static bool comes_from(const struct class *class, const struct student *student,
                       const char *operand) {
    const struct upload *upload = &class->uploads.items[student->handins->upload];
    while (upload->depth > 0)
        upload = &class->uploads.items[upload->archive];
    const size_t length = strlen(operand);
    return upload->source && strncmp(upload->source, operand, length) == 0 &&
           (upload->source[length] == '\0' || upload->source[length] == '/');
}

void match_class_enter(struct match_class *class, struct tournament *tournament,
                       const char *operand, bool is_from) {
    for (struct entry *entry = class->entries; entry < class->entries + class->count; entry++) {
        if (!entry->factory || comes_from(&class->class, entry->author, operand) != is_from)
            continue;
        entry->factory->name = entry->name;
        players_enter(tournament, entry->factory);
        entry->name = duplicate_string(entry->factory->name); /* which is now unique */
    }
}

void match_class_free(struct match_class *class) {
    for (size_t i = 0; i < class->count; i++)
        free(class->entries[i].name);
    free(class->entries);
    free(class->entry_of);
    class_free(&class->class);
    rubric_free(&class->rubric);
    class_input_free(&class->input);
}
