#include "players/lua/profile.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/unicode.h"
#include "players/lua/lines.h"

enum { ROWS_SHOWN = 15, SOURCE_SHOWN = 60 };

static int compare_numbers(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

static int compare_places(const void *first, const void *second) {
    const struct protocol_line *a = first, *b = second;
    int order = strcmp(a->file, b->file);
    if (order == 0)
        order = compare_numbers(a->function_line, b->function_line);
    return order ? order : compare_numbers(a->number, b->number);
}

static int compare_costs(const void *first, const void *second) {
    const struct protocol_line *a = first, *b = second;
    const int order = compare_numbers((int64_t)b->steps, (int64_t)a->steps);
    return order ? order : compare_places(a, b);
}

/* Sorts the lines by place, and adds up those of one place. Returns how many are left. */
static size_t merge_places(struct protocol_line *lines, size_t count) {
    size_t kept = 0;
    qsort(lines, count, sizeof *lines, compare_places);
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || compare_places(&lines[kept - 1], &lines[i]) != 0) {
            lines[kept++] = lines[i];
            continue;
        }
        struct protocol_line *same = &lines[kept - 1];
        same->steps += lines[i].steps;
        if (strcmp(lines[i].called_as, same->called_as) > 0) /* whatever order games end in */
            memcpy(same->called_as, lines[i].called_as, sizeof same->called_as);
    }
    return kept;
}

void profile_add_lines(struct profile *profile, const struct text *message) {
    const size_t added = MIN(message->length / sizeof *profile->lines, PROFILE_LINES_MAX);
    if (added == 0)
        return;
    profile->lines =
        reserve(profile->lines, &profile->capacity, profile->count + added, sizeof *profile->lines);
    for (size_t i = 0; i < added; i++)
        profile->lines[profile->count++] = line_at(message->bytes, i);
    profile->count = merge_places(profile->lines, profile->count);
}

static double percent(uint64_t part, uint64_t whole) {
    return 100 * (double)part / (double)MAX(whole, 1);
}

static void add_function_row(const struct script *script, const struct protocol_line *line,
                             struct text *out) {
    line_add_function(script, line, out);
    text_add(out, "  ");
    line_add_place(script, line, MAX(line->function_line, 1), out);
}

static void add_line_row(const struct script *script, const struct protocol_line *line,
                         struct text *out) {
    line_add_place(script, line, line->number, out);
    text_add(out, "  ");
    const size_t start = out->length;
    line_add_source(script, line, out);
    if (out->length - start <= SOURCE_SHOWN)
        return;
    text_truncate(out, start + unicode_cut(out->bytes + start, SOURCE_SHOWN));
    text_add(out, "...");
}

/* The costliest functions or lines, and one row for all the rest. */
static void add_table(const struct profile *profile, const struct script *script, bool by_function,
                      struct text *out) {
    struct protocol_line *rows = duplicate(profile->lines, profile->count * sizeof *rows);
    uint64_t total = 0;
    for (size_t i = 0; i < profile->count; i++) {
        total += rows[i].steps;
        if (by_function)
            rows[i].number = 0;
    }
    const size_t count = merge_places(rows, profile->count), shown = MIN(count, ROWS_SHOWN);
    qsort(rows, count, sizeof *rows, compare_costs);
    text_printf(out, "%14s %6s  %s\n", "steps", "share", by_function ? "function" : "line");
    uint64_t rest = total;
    for (size_t i = 0; i < shown; i++) {
        text_printf(out, "%14" PRIu64 " %5.1f%%  ", rows[i].steps, percent(rows[i].steps, total));
        (by_function ? add_function_row : add_line_row)(script, &rows[i], out);
        text_add_char(out, '\n');
        rest -= rows[i].steps;
    }
    if (count > shown)
        text_printf(out, "%14" PRIu64 " %5.1f%%  (%zu more)\n", rest, percent(rest, total),
                    count - shown);
    free(rows);
}

void profile_write(const struct profile *profile, const struct script *script, const char *name,
                   struct text *out) {
    text_printf(out,
                "profile of %s: %" PRIu64 " steps in %" PRIu64 " move%s of %" PRIu64 " game%s\n",
                name, profile->steps, profile->moves, profile->moves == 1 ? "" : "s",
                profile->games, profile->games == 1 ? "" : "s");
    if (profile->moves == 0)
        return;
    const uint64_t mean = (profile->move_steps + profile->moves / 2) / profile->moves;
    text_printf(out,
                "steps in a move: mean %" PRIu64 " (%.1f%%), peak %" PRIu64
                " (%.1f%%), limit %" PRIu64 "\n",
                mean, percent(mean, profile->move_limit), profile->peak_steps,
                percent(profile->peak_steps, profile->move_limit), profile->move_limit);
    if (profile->count == 0)
        return;
    add_table(profile, script, true, out);
    add_table(profile, script, false, out);
}

void profile_free(struct profile *profile) {
    free(profile->lines);
    *profile = (struct profile){0};
}
