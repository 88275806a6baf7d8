#include "players/sandbox/process_tree.h"

#include <fcntl.h>
#include <glob.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/parse.h"

enum { PROC_FILE_MAX = 4096 };

/* Reads a file in /proc, truncated to fit. Gives "" if the process has exited. */
static void read_proc(const char *path, char text[static PROC_FILE_MAX]) {
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    const ssize_t length = file < 0 ? 0 : read(file, text, PROC_FILE_MAX - 1);
    text[MAX(length, 0)] = '\0';
    if (file >= 0)
        close(file);
}

/* Each number in a list of children ends in a space, unless the list was truncated. */
static bool scan_child(const char **cursor, uint64_t *child) {
    return scan_number(cursor, INT32_MAX, child) && **cursor == ' ';
}

void process_tree_kill(void) {
    char list[PROC_FILE_MAX];
    uint64_t child;
    do {
        read_proc("/proc/thread-self/children", list);
        for (const char *at = list; scan_child(&at, &child);)
            kill((pid_t)child, SIGKILL);
        for (const char *at = list; scan_child(&at, &child);)
            waitpid((pid_t)child, NULL, 0);
    } while (list[0]);
}

/* The fields of proc(5) count from 1, and the second is a name in brackets. */
static void add_own_usage(uint64_t process, struct process_tree_usage *usage) {
    enum { FIRST_AFTER_NAME = 3, FIRST_TIME = 14, LAST_TIME = 17, RESIDENT_PAGES = 24 };
    char path[64], text[PROC_FILE_MAX], word[32];
    snprintf(path, sizeof path, "/proc/%" PRIu64 "/stat", process);
    read_proc(path, text);
    const char *at = strrchr(text, ')') ? strrchr(text, ')') + 1 : "";
    for (int field = FIRST_AFTER_NAME; scan_word(&at, "", word, sizeof word); field++) {
        if (field >= FIRST_TIME && field <= LAST_TIME)
            usage->seconds += strtod(word, NULL) / (double)sysconf(_SC_CLK_TCK);
        if (field == RESIDENT_PAGES)
            usage->bytes += strtoull(word, NULL, 10) * sysconf(_SC_PAGESIZE);
    }
    usage->processes++;
}

static void add_descendants_usage(uint64_t process, uint64_t max_processes,
                                  struct process_tree_usage *usage) {
    char pattern[64], list[PROC_FILE_MAX];
    snprintf(pattern, sizeof pattern, "/proc/%" PRIu64 "/task/*/children", process);
    glob_t threads = {0};
    glob(pattern, GLOB_NOSORT, NULL, &threads);
    for (size_t i = 0; i < threads.gl_pathc; i++) {
        read_proc(threads.gl_pathv[i], list);
        uint64_t child;
        for (const char *at = list; usage->processes < max_processes && scan_child(&at, &child);) {
            add_own_usage(child, usage);
            add_descendants_usage(child, max_processes, usage);
        }
    }
    globfree(&threads);
}

struct process_tree_usage process_tree_measure(uint64_t max_processes) {
    struct rusage reaped;
    getrusage(RUSAGE_CHILDREN, &reaped);
    struct process_tree_usage usage = {
        .seconds = (double)(reaped.ru_utime.tv_sec + reaped.ru_stime.tv_sec)};
    add_descendants_usage(getpid(), max_processes, &usage);
    return usage;
}
