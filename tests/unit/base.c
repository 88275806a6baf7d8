#include "unit.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/csv.h"
#include "base/decode.h"
#include "base/machine.h"
#include "base/output.h"
#include "base/parse.h"
#include "base/pool.h"
#include "base/reader.h"
#include "base/rng.h"
#include "base/title.h"
#include "base/unicode.h"

#define BYTES(literal) literal, sizeof(literal) - 1

/* The lines that the bytes give, between bars, with "!" for a bad one. */
static void assert_lines(const char *bytes, size_t length, const char *expected) {
    struct reader *reader = reader_from_bytes("file", bytes, length);
    struct text seen = {0};
    struct error error;
    struct line line;
    for (enum read_status status; (status = reader_line(reader, &line, &error)) != READ_END;)
        text_printf(&seen, "%s|", status == READ_OK ? line.text : "!");
    assert_string_equal(text_string(&seen), expected);
    text_free(&seen);
    reader_close(reader);
}

TEST(reader_accepts_files_as_they_are_saved) {
    assert_lines(BYTES("a\nb c\n"), "a|b c|");
    assert_lines(BYTES("a\r\n\r\nb"), "a||b|");
    assert_lines(BYTES("a\rb\r"), "a|b|");
    assert_lines(BYTES("\xEF\xBB\xBFx\xC2\xA0y\xA0z\n"), "x y z|");
    assert_lines(BYTES("\xFF\xFEx\0\r\0\n\0\xE9\0"), "x|é|");
    assert_lines(BYTES("\0x\0y\0\n"), "xy|");
    assert_lines(BYTES("à\n"), "à|"); /* its second byte is that of a non-breaking space */
    assert_lines(BYTES("a\u200Bb\na\u202Fb\n\uFEFFc"), "ab|a b|c|");
    assert_lines(BYTES(""), "");
}

TEST(reader_refuses_binary_but_continues_after_a_damaged_line) {
    assert_lines(BYTES("\x7F"
                       "ELF\2\1\1\0\0\nmore\n"),
                 "!|");
    assert_lines(BYTES("one\ntw\0\0\0\nthree\n"), "one|!|three|");
}

TEST(printable_text_escapes_control_characters) {
    struct text text = {0};
    text_add_printable(&text, BYTES("é\x1B[31m\0\xC3\n\xC2\x9B\xED\xA0\x80"), "\n");
    assert_string_equal(text.bytes, "é\\x1b[31m\\x00\\xc3\n\\xc2\\x9b\\xed\\xa0\\x80");
    text_free(&text);
}

TEST(unicode_steps_by_whole_characters_and_over_invalid_bytes) {
    const char *const string = "aé小\xFF😀\xE5", *cursor = string;
    const int32_t codes[] = {'a', 0xE9, 0x5C0F, UNICODE_INVALID, 0x1F600, UNICODE_INVALID, 0, 0};
    const size_t starts[] = {0, 1, 3, 6, 7, 11, 12, 12, 12};
    for (size_t i = 0; i < sizeof codes / sizeof *codes; i++) {
        assert_int_equal(unicode_char_length(cursor), starts[i + 1] - starts[i]);
        assert_int_equal(unicode_next(&cursor), codes[i]);
        assert_int_equal(cursor - string, starts[i + 1]);
        for (size_t limit = starts[i]; limit < starts[i + 1]; limit++) {
            assert_int_equal(unicode_cut(string, limit), starts[i]);
            assert_int_equal(unicode_previous(string, limit + 1), starts[i]);
        }
    }
    assert_int_equal(unicode_cut(string, 99), 12);
    assert_int_equal(unicode_previous(string, 0), 0);
    assert_int_equal(unicode_width("e\u0301小\xFF"), 4);
}

static void assert_wrapped(const char *string, int columns, int lines, const char *expected) {
    struct text text = {0};
    assert_int_equal(unicode_wrap(&text, string, columns, 1), lines);
    assert_string_equal(text_string(&text), expected);
    text_free(&text);
}

TEST(wrapping_counts_columns_and_always_advances) {
    assert_wrapped("one two three", 7, 2, "one two\n three");
    assert_wrapped("one two three", 6, 3, "one\n two\n three");
    assert_wrapped("été été\nx", 7, 2, "été été\n x");
    assert_wrapped("小明小", 5, 2, "小明\n 小");
    assert_wrapped("小明", 0, 2, "小\n 明");
    assert_wrapped("", 5, 1, "");
}

static void assert_decoded(const char *string, enum encoding fallback, const char *expected) {
    char *decoded = decode_string(string, fallback);
    assert_string_equal(decoded, expected);
    free(decoded);
}

TEST(strings_are_composed_or_converted_from_the_fallback) {
    assert_decoded("Zoe\u0308", ENCODING_WINDOWS_1252, "Zoë");
    assert_decoded("O\x92Neil \x80", ENCODING_WINDOWS_1252, "O’Neil €");
    assert_decoded("M\x81ller", ENCODING_CP437, "Müller");
    assert_decoded("\xE9\x81\xE9", ENCODING_WINDOWS_1252, "é\x81\xE9"); /* 0x81 is unassigned */
    assert_lines(BYTES("s = '\x93\xE9\xA0\x94'"), "s = '\x93\xE9\xA0\x94'|"); /* as Lua needs */
}

TEST(utf16_may_be_split_anywhere_but_must_be_valid) {
    static const char bytes[] = "x\0\x3D\xD8\x00\xDEy\0";
    for (size_t split = 0; split < sizeof bytes; split++) {
        struct text text = {0};
        size_t used, more;
        assert_true(decode_bytes(ENCODING_UTF16_LE, bytes, split, &text, &used));
        assert_true(
            decode_bytes(ENCODING_UTF16_LE, bytes + used, sizeof bytes - 1 - used, &text, &more));
        assert_string_equal(text.bytes, "x😀y");
        text_free(&text);
    }
    assert_lines(BYTES("\xFF\xFEx\0\n\0\x00\xDEy\0"), "x|!|");
}

static void assert_row(const struct csv_row *row, const char *expected) {
    struct text seen = {0};
    for (size_t i = 0; i < row->count; i++)
        text_printf(&seen, "<%s>", csv_field(row, i));
    assert_string_equal(text_string(&seen), expected);
    assert_string_equal(csv_field(row, row->count), "");
    text_free(&seen);
}

TEST(csv_splits_a_line_into_fields) {
    struct csv_row row = {0};
    assert_true(csv_split(&row, "a, \"b,\"\"c\"\"\" ,,=\"007\",", ','));
    assert_row(&row, "<a><b,\"c\"><><007><>");
    assert_true(csv_split(&row, "\t1\t\t2,3", '\t'));
    assert_row(&row, "<><1><><2,3>");
    assert_true(csv_split(&row, " ", ','));
    assert_row(&row, "");
    assert_false(csv_split(&row, "a;\"b;c", ';'));
    assert_row(&row, "<a><b;c>");
    csv_row_free(&row);
}

static bool read_table(struct csv_table *table, const char *contents, struct error *error) {
    char path[] = "table-XXXXXX";
    close(mkstemp(path));
    assert_true(write_file(path, contents, strlen(contents), error));
    const bool ok = csv_table_read(table, path, error);
    unlink(path);
    return ok;
}

TEST(csv_table_finds_its_separator_and_encoding) {
    const char *const files[] = {"Name;Note\r\n;\r\nM\xFCller, Zo\xEB;\"a\r\nb\"",
                                 "sep=:\nName:Note\nMüller, Zoë:\"a\nb\"\n",
                                 "Name,Note\n\n\"Müller, Zoë\",\"a\nb\"\n"};
    struct csv_table table;
    struct error error;
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        assert_true(read_table(&table, files[i], &error));
        assert_int_equal(table.count, 2);
        assert_row(&table.rows[1], "<Müller, Zoë><a\nb>");
        assert_string_equal(csv_table_cell(&table, 0, -1), "");
        csv_table_free(&table);
    }
    assert_false(read_table(&table, "a,b\nc,\"d\ne,f\n", &error));
    assert_non_null(strstr(error.cause, "row 2 is never closed"));
}

static bool contains(const char *line, const void *word) {
    return strstr(line, word) != NULL;
}

TEST(a_title_has_a_word_and_is_not_data) {
    const struct title_rules any = {0}, tiles = {.data_letters = "sepxo", .min_letters = 3};
    assert_true(is_title_line("HW 3", any));
    assert_true(is_title_line("Судоку 3", tiles));
    assert_false(is_title_line("┌─┬─┐ ·□", any));
    assert_true(is_title_line("Maze 1", tiles));
    assert_true(is_title_line("sep=;", tiles));
    assert_false(is_title_line("HW 3", tiles));
    assert_false(is_title_line("XSOOEX", tiles));
    assert_false(is_title_line("1,2,X,XXX", any));
    assert_false(is_title_line("1,\"#REF!\",3", any));
    assert_false(is_title_line("", any));
    const struct title_rules cards = {.is_data = contains, .context = "KH"};
    assert_true(is_title_line("My deck", cards));
    assert_false(is_title_line("KH QS", cards));
}

TEST(numbers_and_sizes_are_whole_and_in_range) {
    struct error error;
    struct size size;
    uint64_t number;
    assert_true(parse_number("18446744073709551615", 0, UINT64_MAX, &number, &error));
    assert_true(number == UINT64_MAX);
    const char *const bad[] = {"18446744073709551616", "-1", "", "1e3", "3x", "0x10"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_false(parse_number(bad[i], 0, UINT64_MAX, &number, &error));
    assert_true(parse_size("7", &size, &error));
    assert_true(size.columns == 7 && size.rows == 7 && size.levels == 1);
    assert_true(parse_size("4X3x2", &size, &error));
    assert_true(size.columns == 4 && size.rows == 3 && size.levels == 2);
    assert_false(parse_size("4x", &size, &error) || parse_size("0x4", &size, &error) ||
                 parse_size("1x2x3x4", &size, &error) || parse_size("4294967296", &size, &error));
}

TEST(generator_gives_the_published_splitmix64_numbers) {
    struct rng rng = {0};
    assert_true(rng_next(&rng) == 0xE220A8397B1DCDAF);
    assert_true(rng_next(&rng) == 0x6E789E6AA1B965F4);
}

struct counting {
    int produced, consumed, stop_at;
};

static bool produce(void *context, void *job) {
    return (*(int *)job = ((struct counting *)context)->produced++) < 500;
}

static void work(void *context, void *job) {
    (void)context;
    usleep(mix64(*(int *)job) % 200); /* so that jobs finish out of order */
    *(int *)job *= 2;
}

static bool consume(void *context, void *job) {
    struct counting *counting = context;
    return *(int *)job == 2 * counting->consumed && ++counting->consumed != counting->stop_at;
}

TEST(pool_keeps_the_order_and_stops_on_request) {
    for (int stop_at = 100; stop_at <= 600; stop_at += 500) {
        struct counting counting = {.stop_at = stop_at};
        pool_run(&(struct pipeline){sizeof(int), &counting, produce, work, consume}, 5);
        assert_int_equal(counting.consumed, stop_at < 500 ? stop_at : 500);
    }
}

TEST(core_count_honours_cpu_affinity) {
    if (!ON_LINUX)
        skip();
    machine_pin_thread(0);
    assert_int_equal(machine_cores(), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reader_accepts_files_as_they_are_saved),
        cmocka_unit_test(reader_refuses_binary_but_continues_after_a_damaged_line),
        cmocka_unit_test(printable_text_escapes_control_characters),
        cmocka_unit_test(unicode_steps_by_whole_characters_and_over_invalid_bytes),
        cmocka_unit_test(wrapping_counts_columns_and_always_advances),
        cmocka_unit_test(strings_are_composed_or_converted_from_the_fallback),
        cmocka_unit_test(utf16_may_be_split_anywhere_but_must_be_valid),
        cmocka_unit_test(csv_splits_a_line_into_fields),
        cmocka_unit_test(csv_table_finds_its_separator_and_encoding),
        cmocka_unit_test(a_title_has_a_word_and_is_not_data),
        cmocka_unit_test(numbers_and_sizes_are_whole_and_in_range),
        cmocka_unit_test(generator_gives_the_published_splitmix64_numbers),
        cmocka_unit_test(pool_keeps_the_order_and_stops_on_request),
        cmocka_unit_test(core_count_honours_cpu_affinity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
