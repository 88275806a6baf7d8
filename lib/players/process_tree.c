#include "players/process_tree.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/parse.h"
#include "players/back_end.h"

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
    if (back_end_is_portable())
        return;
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

/* The fields of a stat file from the third, the state. The second is a name in brackets. */
static const char *read_stat(const char *path, char text[static PROC_FILE_MAX]) {
    read_proc(path, text);
    const char *bracket = strrchr(text, ')');
    return bracket ? skip_space(bracket + 1) : "";
}

static void add_process(struct process_tree *tree, pid_t process) {
    enum { STATE = 3, FIRST_TIME = 14, LAST_TIME = 17, RESIDENT_PAGES = 24 };
    char path[64], text[PROC_FILE_MAX], word[32];
    snprintf(path, sizeof path, "/proc/%d/stat", process);
    const char *at = read_stat(path, text);
    for (int field = STATE; scan_word(&at, "", word, sizeof word); field++) {
        if (field >= FIRST_TIME && field <= LAST_TIME)
            tree->seconds += strtod(word, NULL) / (double)sysconf(_SC_CLK_TCK);
        if (field == RESIDENT_PAGES)
            tree->resident_bytes += strtoull(word, NULL, 10) * sysconf(_SC_PAGESIZE);
    }
    tree->processes[tree->count++] = process;
}

/* The paths of that file for each thread. */
static glob_t thread_files(pid_t process, const char *name) {
    char pattern[64];
    snprintf(pattern, sizeof pattern, "/proc/%d/task/*/%s", process, name);
    glob_t paths = {0};
    glob(pattern, GLOB_NOSORT, NULL, &paths);
    return paths;
}

static void add_descendants(struct process_tree *tree, pid_t process) {
    glob_t paths = thread_files(process, "children");
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        char list[PROC_FILE_MAX];
        uint64_t child;
        read_proc(paths.gl_pathv[i], list);
        for (const char *at = list; tree->count <= PROCESSES_MAX && scan_child(&at, &child);) {
            add_process(tree, (pid_t)child);
            add_descendants(tree, (pid_t)child);
        }
    }
    globfree(&paths);
}

struct process_tree process_tree_list(pid_t root) {
    struct process_tree tree = {0};
    if (!back_end_is_portable())
        add_descendants(&tree, root);
    return tree;
}

bool process_tree_has_state(const struct process_tree *tree, char state) {
    bool found = false;
    for (size_t i = 0; i < tree->count && !found; i++) {
        char text[PROC_FILE_MAX];
        glob_t paths = thread_files(tree->processes[i], "stat");
        for (size_t thread = 0; thread < paths.gl_pathc && !found; thread++)
            found = *read_stat(paths.gl_pathv[thread], text) == state;
        globfree(&paths);
    }
    return found;
}
