#include "base/compat.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <poll.h>
#include <search.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <unistd.h>

#undef fnmatch
#undef poll

#define DIGITS "0123456789"

void *compat_memrchr(const void *bytes, int byte, size_t length) {
    for (const char *at = (const char *)bytes + length; at != bytes;)
        if (*--at == (char)byte)
            return (void *)at;
    return NULL;
}

void *compat_mempcpy(void *to, const void *from, size_t length) {
    return (char *)memcpy(to, from, length) + length;
}

char *compat_strchrnul(const char *string, int character) {
    return (char *)string + strcspn(string, (const char[]){(char)character, '\0'});
}

void *compat_reallocarray(void *items, size_t count, size_t size) {
    size_t bytes;
    return __builtin_mul_overflow(count, size, &bytes) ? NULL : realloc(items, bytes);
}

/* As in strverscmp(3), digits with a leading zero are a fraction: 00, 01, 010, 09, 0, 1, 9, 10. */
int compat_versionsort(const struct dirent **a, const struct dirent **b) {
    const char *left = (*a)->d_name, *right = (*b)->d_name;
    size_t same = 0;
    while (left[same] && left[same] == right[same])
        same++;
    size_t number = same;
    while (number > 0 && isdigit((unsigned char)left[number - 1]))
        number--;
    const int left_digits = (int)strspn(left + same, DIGITS);
    const int right_digits = (int)strspn(right + same, DIGITS);
    const bool are_integers =
        left[number] >= '1' && left[number] <= '9' && right[number] >= '1' && right[number] <= '9';
    const bool follows_zeros = number < same && number + strspn(left + number, "0") >= same;
    if (are_integers && left_digits != right_digits)
        return left_digits - right_digits;
    if (follows_zeros && !left_digits != !right_digits)
        return right_digits - left_digits;
    return (unsigned char)left[same] - (unsigned char)right[same];
}

static int match_any_key(const void *a, const void *b) {
    (void)a, (void)b;
    return 0;
}

void compat_tdestroy(void *root, void (*free_key)(void *)) {
    while (root) {
        void *key = *(void **)root;
        tdelete(key, &root, match_any_key);
        free_key(key);
    }
}

void compat_closefrom(int first) {
    DIR *open_files = opendir("/dev/fd");
    if (!open_files)
        return;
    for (const struct dirent *entry; (entry = readdir(open_files));) {
        const int descriptor = (int)strtol(entry->d_name, NULL, 10);
        if (descriptor >= first && descriptor != dirfd(open_files))
            close(descriptor);
    }
    closedir(open_files);
}

int compat_poll(struct pollfd *events, unsigned count, int milliseconds) {
    const int polled = poll(events, count, milliseconds);
    if (polled != 1 || count != 1 || events->revents != POLLNVAL || events->fd >= FD_SETSIZE)
        return polled;
    fd_set readable;
    FD_ZERO(&readable);
    FD_SET(events->fd, &readable);
    struct timeval wait = {.tv_sec = milliseconds / 1000, .tv_usec = milliseconds % 1000 * 1000};
    const int ready =
        select(events->fd + 1, &readable, NULL, NULL, milliseconds < 0 ? NULL : &wait);
    if (ready < 0 && errno == EBADF)
        return polled;
    events->revents = ready > 0 ? POLLIN : 0;
    return ready;
}

/* A part of a pattern, or of the string that it is matched against. */
struct range {
    const char *start, *end;
};

static bool is_group(const char *item) {
    return *item && strchr("?*+@!", *item) && item[1] == '(';
}

/* Skips one item of a pattern: a group, a set in brackets, or a character that may be escaped. */
static const char *skip_item(const char *item) {
    if (is_group(item)) {
        const char *at = item + 2;
        while (*at && *at != ')')
            at = skip_item(at);
        return at + (*at == ')');
    }
    const char *set_end = *item == '[' && item[1] ? strchr(item + 2, ']') : NULL;
    return set_end ? set_end + 1 : item + 1 + (*item == '\\' && item[1]);
}

static bool matches(struct range pattern, struct range string, int flags);

static bool matches_alternative(struct range group, struct range string, int flags) {
    for (const char *start = group.start + 2, *at = start; at < group.end; at = skip_item(at)) {
        if (*at != '|' && *at != ')')
            continue;
        if (matches((struct range){.start = start, .end = at}, string, flags))
            return true;
        start = at + 1;
    }
    return false;
}

static bool matches_character(struct range item, char character, int flags) {
    char *pattern = strndup(item.start, item.end - item.start);
    const bool found = pattern && fnmatch(pattern, (const char[]){character, '\0'}, flags) == 0;
    free(pattern);
    return found;
}

/* Backtracks over the ways to split the string between the first item and the others. */
static bool matches(struct range pattern, struct range string, int flags) {
    if (pattern.start == pattern.end)
        return string.start == string.end;
    const struct range item = {.start = pattern.start, .end = skip_item(pattern.start)};
    const struct range others = {.start = item.end, .end = pattern.end};
    const char kind = *item.start;
    if (!is_group(item.start) && kind != '*')
        return string.start < string.end && matches_character(item, *string.start, flags) &&
               matches(others, (struct range){.start = string.start + 1, .end = string.end}, flags);
    if ((kind == '?' || kind == '*') && matches(others, string, flags))
        return true;
    for (const char *split = string.start; split <= string.end; split++) {
        const struct range head = {.start = string.start, .end = split};
        const struct range tail = {.start = split, .end = string.end};
        if (is_group(item.start) && matches_alternative(item, head, flags) == (kind == '!'))
            continue;
        const bool repeats = is_group(item.start) && strchr("*+", kind) && split > string.start;
        if (matches(others, tail, flags) || (repeats && matches(pattern, tail, flags)))
            return true;
    }
    return false;
}

int compat_fnmatch(const char *pattern, const char *string, int flags) {
    if (!(flags & FNM_EXTMATCH))
        return fnmatch(pattern, string, flags);
    const struct range whole_pattern = {.start = pattern, .end = pattern + strlen(pattern)};
    const struct range whole_string = {.start = string, .end = string + strlen(string)};
    return matches(whole_pattern, whole_string, flags & ~FNM_EXTMATCH) ? 0 : FNM_NOMATCH;
}
