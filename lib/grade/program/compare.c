/* Compares a program's output with the expected output, one line or word at a time. */
#include "grade/program/runner.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"

enum { SHOWN_BYTES = 80, SHOWN_BEFORE_DIFFERENCE = 30 };

struct scanner {
    enum comparison how;
    const char *at, *end;
    size_t line_number; /* of the token */
    const char *token;
    size_t length;
};

static bool is_space(char character) {
    return isspace((unsigned char)character);
}

static struct scanner scanner_start(enum comparison how, const struct text *text) {
    struct scanner scanner = {.how = how, .at = text_string(text), .line_number = 1};
    scanner.token = scanner.at;
    scanner.end = scanner.at + text->length;
    while (how != COMPARE_EXACT && scanner.end > scanner.at && is_space(scanner.end[-1]))
        scanner.end--;
    return scanner;
}

/* A token is a word, a line without its trailing space, or exactly a line with its newline. */
static bool next_token(struct scanner *scanner) {
    const bool by_words = scanner->how == COMPARE_WORDS;
    while (by_words && scanner->at < scanner->end && is_space(*scanner->at))
        scanner->at++;
    for (; scanner->token < scanner->at; scanner->token++)
        scanner->line_number += *scanner->token == '\n';
    if (scanner->at == scanner->end)
        return false;
    while (scanner->at < scanner->end) {
        const char character = *scanner->at++;
        if (by_words ? is_space(character) : character == '\n')
            break;
    }
    scanner->length = scanner->at - scanner->token;
    while (scanner->how != COMPARE_EXACT && scanner->length &&
           is_space(scanner->token[scanner->length - 1]))
        scanner->length--;
    return true;
}

/* Quotes the part of the token that is around the byte at `offset`. */
static void add_token(struct text *out, const struct scanner *scanner, size_t offset) {
    const size_t first = offset < SHOWN_BYTES ? 0 : offset - SHOWN_BEFORE_DIFFERENCE;
    const size_t end = MIN(scanner->length, first + SHOWN_BYTES);
    const bool has_newline = end > first && scanner->token[end - 1] == '\n';
    text_add(out, first ? "'..." : "'");
    text_add_printable(out, scanner->token + first, end - first - has_newline, "");
    text_add(out, has_newline ? "\\n" : "");
    text_add(out, end < scanner->length ? "...'" : "'");
}

static size_t common_prefix(const struct scanner *a, const struct scanner *b) {
    size_t length = 0;
    while (length < MIN(a->length, b->length) && a->token[length] == b->token[length])
        length++;
    return length;
}

bool compare_output(enum comparison how, const struct text *actual, const struct text *expected,
                    struct error *error) {
    struct scanner got = scanner_start(how, actual), wanted = scanner_start(how, expected);
    struct text message = {0};
    for (size_t number = 1; !message.length; number++) {
        const bool has_got = next_token(&got), has_wanted = next_token(&wanted);
        if (!has_got && !has_wanted)
            return true;
        const size_t same = has_got && has_wanted ? common_prefix(&got, &wanted) : 0;
        if (has_got && has_wanted && same == got.length && same == wanted.length)
            continue;
        text_printf(&message, "%s %zu", how == COMPARE_WORDS ? "word" : "line", number);
        if (how == COMPARE_WORDS && has_got)
            text_printf(&message, ", on line %zu,", got.line_number);
        text_add(&message, has_got ? " is " : " is missing");
        if (has_got)
            add_token(&message, &got, same);
        text_add(&message, has_got && has_wanted ? ", not " : ", but the output should ");
        if (has_got != has_wanted)
            text_add(&message, has_got ? "have ended" : "go on with ");
        if (has_wanted)
            add_token(&message, &wanted, same);
        if (has_got && has_wanted && how != COMPARE_WORDS)
            text_printf(&message, ": they differ at column %zu", same + 1);
    }
    error_set(error, "%s", message.bytes);
    text_free(&message);
    return false;
}
