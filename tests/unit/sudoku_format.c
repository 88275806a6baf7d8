#include "unit.h"

#include <string.h>

#include "base/memory.h"
#include "base/rng.h"
#include "games/sudoku/format/read.h"
#include "games/sudoku/format/write.h"
#include "games/sudoku/solve/solve.h"

enum { ENTRIES_MAX = 6 };

static void fail_on(const struct text *text) {
    text_write(text, stderr);
    fail_msg("the text above is misread");
}

/* From full to empty, unless `min_percent` of the cells must be given. */
static struct sudoku random_puzzle(struct rng *rng, uint32_t min_percent) {
    static const int sides[] = {4, 6, 9, 9, 9, 9, 12, 16, 25};
    const int side = sides[rng_below(rng, COUNT_OF(sides))],
              width = sudoku_geometry(side)->box_width;
    const uint32_t percent = MIN(100, MAX(min_percent + 10, rng_below(rng, 120)) - 10);
    struct sudoku grid = {.side = side};
    uint8_t digits[SUDOKU_SIDE_MAX];
    for (int i = 0; i < side; i++)
        digits[i] = i + 1;
    rng_shuffle(rng, digits, side, 1);
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            if (rng_below(rng, 100) < percent)
                grid.cells[row * side + column] =
                    digits[(row * width + row * width / side + column) % side];
    return grid;
}

/* Reads the text, as a stream or an entry at a time. Returns the number of good entries. */
static int read_all(const struct text *text, bool singly, struct sudoku *grids, int *bad_count) {
    struct sudoku_input input = {reader_from_bytes("text", text->bytes, text->length)};
    struct error error;
    int count = 0;
    *bad_count = 0;
    for (enum read_status status = READ_OK; status != READ_END && count < 99;) {
        status = singly ? sudoku_read_one(input.reader, &grids[count], &(uint64_t){0}, &error)
                        : sudoku_read(&input, &grids[count], &error);
        count += status == READ_OK;
        *bad_count += status == READ_BAD;
    }
    reader_close(input.reader);
    return count;
}

/* Each entry is in its own format, and has the gap that sudoku-show gives that format. */
TEST(what_is_written_reads_back) {
    struct rng rng = {1};
    for (int round = 0; round < 1500; round++) {
        struct sudoku written[ENTRIES_MAX], read[100];
        struct text text = {0};
        const int count = 1 + rng_below(&rng, ENTRIES_MAX);
        for (int i = 0; i < count; i++) {
            const enum sudoku_format format = rng_below(&rng, SUDOKU_FORMATS);
            written[i] = random_puzzle(&rng, 0);
            text_add(&text, sudoku_format_gap(format));
            sudoku_write(&written[i], format, &text);
            text_add(&text, sudoku_format_gap(format));
        }
        int bad_count;
        if (read_all(&text, round % 2, read, &bad_count) != count || bad_count ||
            memcmp(read, written, count * sizeof *read) != 0)
            fail_on(&text);
        text_free(&text);
    }
}

TEST(pencil_marks_read_back) {
    struct rng rng = {2};
    struct error error;
    for (int round = 0; round < 200; round++) {
        struct sudoku puzzle, again;
        struct text hodoku = {0}, marks = {0};
        do
            puzzle = random_puzzle(&rng, 0);
        while (puzzle.side != 9);
        text_add(&hodoku, ":0000:x:");
        sudoku_write_line(&puzzle, &hodoku);
        for (int i = 0; i < 20; i++)
            text_printf(&hodoku, "%c%u%u%u", i ? ' ' : ':', 1 + rng_below(&rng, 9),
                        1 + rng_below(&rng, 9), 1 + rng_below(&rng, 9));
        assert_true(sudoku_parse(hodoku.bytes, &puzzle, &error));
        sudoku_write(&puzzle, SUDOKU_FORMAT_MARKS, &marks);
        assert_true(sudoku_parse(marks.bytes, &again, &error));
        assert_memory_equal(&puzzle, &again, sizeof puzzle);
        text_free(&hodoku);
        text_free(&marks);
    }
}

/* Replaces, inserts or deletes one character of a digit, or deletes or repeats a line. */
static void damage(struct text *entry, struct rng *rng) {
    struct text copy = {0};
    size_t start = rng_below(rng, entry->length);
    while (!strchr("123456789", entry->bytes[start]))
        start = (start + 1) % entry->length;
    size_t end = start + 1;
    const int kind = rng_below(rng, 5);
    while (kind >= 3 && start > 0 && entry->bytes[start - 1] != '\n')
        start--;
    end += kind >= 3 ? strcspn(entry->bytes + end, "\n") + 1 : 0;
    text_add_bytes(&copy, entry->bytes, kind % 2 ? end : start);
    text_add(&copy, kind == 0 ? "z" : "");
    if (kind == 4 && start == 0 && end == entry->length)
        end = 5; /* the only line is cut short, not deleted */
    text_add(&copy, entry->bytes + (kind % 2 ? start : end));
    text_free(entry);
    *entry = copy;
}

TEST(a_damaged_entry_never_disappears_and_spares_the_others) {
    struct rng rng = {3};
    for (int round = 0; round < 1500; round++) {
        struct sudoku written[3], read[100];
        struct text text = {0};
        for (int i = 0; i < 3; i++) {
            struct text entry = {0};
            do
                written[i] = random_puzzle(&rng, 40);
            while (sudoku_blank_count(&written[i]) > sudoku_cell_count(&written[i]) - 5);
            sudoku_write(&written[i], rng_below(&rng, SUDOKU_FORMAT_JSON), &entry);
            if (i == 1)
                damage(&entry, &rng);
            text_printf(&text, "%s%s", entry.bytes, round % 2 ? "\n" : "Next puzzle\n");
            text_free(&entry);
        }
        int bad_count;
        const int count = read_all(&text, false, read, &bad_count);
        if (count + bad_count < 3 || count < 2 ||
            memcmp(&read[0], &written[0], sizeof *read) != 0 ||
            memcmp(&read[count - 1], &written[2], sizeof *read) != 0)
            fail_on(&text);
        text_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_written_reads_back),
        cmocka_unit_test(pencil_marks_read_back),
        cmocka_unit_test(a_damaged_entry_never_disappears_and_spares_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
