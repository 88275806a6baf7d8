#include "unit.h"

#include <string.h>
#include <unistd.h>

#include "base/parse.h"
#include "base/pool.h"
#include "base/reader.h"
#include "base/rng.h"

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

TEST(reader_takes_files_as_they_are_saved) {
    assert_lines(BYTES("a\nb c\n"), "a|b c|");
    assert_lines(BYTES("a\r\n\r\nb"), "a||b|");
    assert_lines(BYTES("a\rb\r"), "a|b|");
    assert_lines(BYTES("\xEF\xBB\xBFx\xC2\xA0y\xA0z\n"), "x y z|");
    assert_lines(BYTES("\xFF\xFEx\0\r\0\n\0\xE9\0"), "x|é|");
    assert_lines(BYTES("\0x\0y\0\n"), "xy|");
    assert_lines(BYTES("à\n"), "à|"); /* its second byte is that of a non-breaking space */
    assert_lines(BYTES(""), "");
}

TEST(reader_refuses_binary_but_goes_on_past_a_damaged_line) {
    assert_lines(BYTES("\x7F"
                       "ELF\2\1\1\0\0\nmore\n"),
                 "!|");
    assert_lines(BYTES("one\ntw\0\0\0\nthree\n"), "one|!|three|");
}

TEST(printable_text_cannot_command_a_terminal) {
    struct text text = {0};
    text_add_printable(&text, BYTES("é\x1B[31m\0\xC3\n\xC2\x9B\xED\xA0\x80"), "\n");
    assert_string_equal(text.bytes, "é\\x1b[31m\\x00\\xc3\n\\xc2\\x9b\\xed\\xa0\\x80");
    text_free(&text);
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
    usleep(mix64(*(int *)job) % 200); /* so that jobs finish out of turn */
    *(int *)job *= 2;
}

static bool consume(void *context, void *job) {
    struct counting *counting = context;
    return *(int *)job == 2 * counting->consumed && ++counting->consumed != counting->stop_at;
}

TEST(pool_keeps_the_order_and_stops_when_told) {
    for (int stop_at = 100; stop_at <= 600; stop_at += 500) {
        struct counting counting = {.stop_at = stop_at};
        pool_run(&(struct pipeline){sizeof(int), &counting, produce, work, consume}, 5);
        assert_int_equal(counting.consumed, stop_at < 500 ? stop_at : 500);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reader_takes_files_as_they_are_saved),
        cmocka_unit_test(reader_refuses_binary_but_goes_on_past_a_damaged_line),
        cmocka_unit_test(printable_text_cannot_command_a_terminal),
        cmocka_unit_test(numbers_and_sizes_are_whole_and_in_range),
        cmocka_unit_test(generator_gives_the_published_splitmix64_numbers),
        cmocka_unit_test(pool_keeps_the_order_and_stops_when_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
