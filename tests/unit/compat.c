/* Compares the replacements for GNU extensions with glibc's own, on random input. */
#include "unit.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/rng.h"
#include "base/text.h"

enum { WORD_MAX = 7, TRIALS = 20000 };

static void random_word(struct rng *rng, const char *letters, char *word) {
    const uint32_t length = rng_below(rng, WORD_MAX);
    for (uint32_t i = 0; i < length; i++)
        word[i] = letters[rng_below(rng, strlen(letters))];
    word[length] = '\0';
}

static int sign(int number) {
    return (number > 0) - (number < 0);
}

TEST(string_functions_agree) {
    struct rng rng = {1};
    struct dirent first, second;
    const struct dirent *a = &first, *b = &second;
    char *word = first.d_name, copy[WORD_MAX];
    for (int trial = 0; trial < TRIALS; trial++) {
        random_word(&rng, "0019a.", first.d_name);
        random_word(&rng, "0019a.", second.d_name);
        if (sign(compat_versionsort(&a, &b)) != sign(versionsort(&a, &b)))
            fail_msg("'%s' and '%s' are in the wrong order", first.d_name, second.d_name);
        const size_t length = strlen(word);
        assert_ptr_equal(compat_memrchr(word, '0', length), memrchr(word, '0', length));
        assert_ptr_equal(compat_strchrnul(word, 'a'), strchrnul(word, 'a'));
        assert_ptr_equal(compat_mempcpy(copy, word, length + 1), copy + length + 1);
        assert_string_equal(copy, word);
    }
    assert_null(compat_reallocarray(NULL, SIZE_MAX / 2 + 2, 2));
}

TEST(extended_patterns_agree) {
    static const char *const items[] = {
        "a",       "B",       "?a",      "*b",        "[a|]",          "[!a]",   "\\|",
        "@(a|bb)", "?(a|ab)", "+([ab])", "*(ab|[|])", "@(a?(b)|+(b))", "!(a|b*)"};
    struct rng rng = {2};
    int matched = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        struct text pattern = {0};
        char word[WORD_MAX];
        for (uint32_t count = 1 + rng_below(&rng, 3); count > 0; count--)
            text_add(&pattern, items[rng_below(&rng, COUNT_OF(items))]);
        random_word(&rng, "aabb|", word);
        const int flags = FNM_EXTMATCH | (trial % 2 ? FNM_CASEFOLD : 0);
        const int expected = fnmatch(pattern.bytes, word, flags);
        if (compat_fnmatch(pattern.bytes, word, flags) != expected)
            fail_msg("'%s' against '%s' should give %d", pattern.bytes, word, expected);
        matched += expected == 0;
        text_free(&pattern);
    }
    assert_in_range(matched, TRIALS / 20, TRIALS / 2);
}

static int freed;

static void count_free(void *key) {
    freed++;
    free(key);
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(a, b);
}

TEST(a_destroyed_tree_frees_each_key) {
    void *root = NULL;
    for (char key[] = "a"; *key <= 'z'; ++*key)
        tsearch(duplicate_string(key), &root, compare_keys);
    compat_tdestroy(root, count_free);
    assert_int_equal(freed, 26);
}

TEST(closefrom_spares_lower_descriptors) {
    assert_int_equal(dup2(STDOUT_FILENO, 99), 99);
    assert_int_equal(dup2(STDOUT_FILENO, 100), 100);
    assert_int_equal(dup2(STDOUT_FILENO, 150), 150);
    compat_closefrom(100);
    assert_int_equal(fcntl(100, F_GETFD), -1);
    assert_int_equal(fcntl(150, F_GETFD), -1);
    assert_int_equal(close(99), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(string_functions_agree),
        cmocka_unit_test(extended_patterns_agree),
        cmocka_unit_test(a_destroyed_tree_frees_each_key),
        cmocka_unit_test(closefrom_spares_lower_descriptors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
