/* The GNU extensions that this code uses, for macOS, whose C library lacks them. Every file gets
 * them through error.h or memory.h. The replacements are compiled on Linux too, where the tests
 * compare them with glibc's. */
#pragma once

#include <stddef.h>

struct dirent;
struct pollfd;

void *compat_memrchr(const void *bytes, int byte, size_t length);
void *compat_mempcpy(void *to, const void *from, size_t length);
char *compat_strchrnul(const char *string, int character);
void *compat_reallocarray(void *items, size_t count, size_t size);
int compat_versionsort(const struct dirent **a, const struct dirent **b);
void compat_tdestroy(void *root, void (*free_key)(void *));
void compat_closefrom(int first);

/* Knows the groups of FNM_EXTMATCH: ?(), *(), +(), @() and !(). */
int compat_fnmatch(const char *pattern, const char *string, int flags);

/* macOS's poll refuses devices such as /dev/tty, so this waits for a lone one with select. */
int compat_poll(struct pollfd *events, unsigned count, int milliseconds);

#ifdef __APPLE__
/* These come first, so that the macros below do not rewrite their declarations. */
#include <crt_externs.h>
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h> /* getentropy */
#include <unistd.h>

#undef mempcpy
#define memrchr compat_memrchr
#define mempcpy compat_mempcpy
#define strchrnul compat_strchrnul
#define reallocarray compat_reallocarray
#define versionsort compat_versionsort
#define tdestroy compat_tdestroy
#define closefrom compat_closefrom
#define explicit_bzero bzero /* no secrets are erased with it */
#define fnmatch compat_fnmatch
#define poll compat_poll
#define FNM_EXTMATCH (1 << 16)
#define environ (*_NSGetEnviron())
#define st_mtim st_mtimespec
#define NCURSES_WIDECHAR 1 /* which _GNU_SOURCE implies */
#define TEMP_FAILURE_RETRY(call)                                                                   \
    ({                                                                                             \
        long result_;                                                                              \
        do                                                                                         \
            result_ = (call);                                                                      \
        while (result_ == -1 && errno == EINTR);                                                   \
        result_;                                                                                   \
    })
#endif
