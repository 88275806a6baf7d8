#include "players/linux.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <inttypes.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/parse.h"

enum { FILTER_MAX = 256, PROC_FILE_MAX = 4096 };

static struct sock_filter instructions[FILTER_MAX];
static struct sock_fprog filter = {0, instructions};

bool linux_die_with_parent(void) {
    return prctl(PR_SET_PDEATHSIG, SIGKILL) == 0;
}

void linux_adopt_orphans(void) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

/* A file of /proc, cut to fit; "" if its process has gone. */
static void read_proc(const char *path, char text[static PROC_FILE_MAX]) {
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    const ssize_t length = file < 0 ? 0 : read(file, text, PROC_FILE_MAX - 1);
    text[MAX(length, 0)] = '\0';
    if (file >= 0)
        close(file);
}

/* Each number in a list of children ends in a space, unless it was cut short. */
static bool scan_child(const char **cursor, uint64_t *child) {
    return scan_number(cursor, INT32_MAX, child) && **cursor == ' ';
}

void linux_kill_children(void) {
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
static void add_own_usage(uint64_t process, struct usage *usage) {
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

static void add_descendants_usage(uint64_t process, uint64_t most, struct usage *usage) {
    char pattern[64], list[PROC_FILE_MAX];
    snprintf(pattern, sizeof pattern, "/proc/%" PRIu64 "/task/*/children", process);
    glob_t threads = {0};
    glob(pattern, GLOB_NOSORT, NULL, &threads);
    for (size_t i = 0; i < threads.gl_pathc; i++) {
        read_proc(threads.gl_pathv[i], list);
        uint64_t child;
        for (const char *at = list; usage->processes < most && scan_child(&at, &child);) {
            add_own_usage(child, usage);
            add_descendants_usage(child, most, usage);
        }
    }
    globfree(&threads);
}

struct usage linux_descendants_usage(uint64_t most_processes) {
    struct rusage ended;
    getrusage(RUSAGE_CHILDREN, &ended);
    struct usage usage = {.seconds = (double)(ended.ru_utime.tv_sec + ended.ru_stime.tv_sec)};
    add_descendants_usage(getpid(), most_processes, &usage);
    return usage;
}

void linux_run_confined(const char *command, const char *folder) {
    static const char *const system[] = {
        "/usr", "/bin", "/sbin", "/lib*", "/etc/alternatives", "/etc/ld.so.*", "/etc/java*"};
    static char fixed[] =
        "bwrap --unshare-all --cap-drop ALL --die-with-parent --new-session "
        "--setenv PATH /usr/local/bin:/usr/bin:/bin:/usr/games --setenv HOME /tmp "
        "--setenv LANG C.UTF-8 --proc /proc --dev /dev --remount-ro /dev "
        "--size 268435456 --tmpfs /tmp --dir /tmp/player --chdir /tmp/player";
    const char *last[] = {
        "--ro-bind",   folder,
        "/submission", "--remount-ro",
        "/",           "/bin/sh",
        "-c",          "cp -R /submission/. . && chmod -R u+w . && exec /bin/sh -c \"$0\"",
        command,       NULL};
    glob_t found = {0};
    for (size_t i = 0; i < COUNT_OF(system); i++)
        glob(system[i], found.gl_pathc ? GLOB_APPEND : 0, NULL, &found);
    const char **words =
        allocate(sizeof fixed + 3 * found.gl_pathc + COUNT_OF(last), sizeof *words);
    size_t count = 0;
    for (char *rest = fixed; rest;)
        words[count++] = strsep(&rest, " ");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        words[count++] = "--ro-bind-try";
        words[count++] = found.gl_pathv[i];
        words[count++] = found.gl_pathv[i];
    }
    memcpy(words + count, last, sizeof last);
    /* bwrap stays inside as process 1, where the program could read its environment. */
    execvpe("bwrap", (char *const *)words, (char *[]){NULL});
    free(words);
    globfree(&found);
}

static cpu_set_t cores;

static void find_cores(void) {
    sched_getaffinity(0, sizeof cores, &cores);
}

int linux_core_count(void) {
    static pthread_once_t found = PTHREAD_ONCE_INIT;
    pthread_once(&found, find_cores);
    return CPU_COUNT(&cores);
}

void linux_keep_to_core(int nth) {
    if (linux_core_count() == 0)
        return;
    cpu_set_t kept = cores;
    for (int core = 0, seen = 0; nth >= 0 && core < CPU_SETSIZE; core++)
        if (CPU_ISSET(core, &cores) && seen++ != nth)
            CPU_CLR(core, &kept);
    sched_setaffinity(0, sizeof kept, &kept);
}

bool linux_map_at(void *address, size_t size) {
    const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE;
    return mmap(address, size, PROT_READ | PROT_WRITE, flags, -1, 0) == address;
}

static bool add_rules(scmp_filter_ctx rules, int socket) {
    const int always[] = {SCMP_SYS(exit_group), SCMP_SYS(rt_sigreturn), SCMP_SYS(sigreturn),
                          SCMP_SYS(brk),        SCMP_SYS(munmap),       SCMP_SYS(mremap)};
    const int on_socket[] = {SCMP_SYS(read), SCMP_SYS(sendmsg)};
    const int mapping[] = {SCMP_SYS(mmap), SCMP_SYS(mmap2)};
    int failures = 0;
    for (size_t i = 0; i < COUNT_OF(always); i++)
        failures |= seccomp_rule_add(rules, SCMP_ACT_ALLOW, always[i], 0);
    for (size_t i = 0; i < COUNT_OF(on_socket); i++)
        failures |=
            seccomp_rule_add(rules, SCMP_ACT_ALLOW, on_socket[i], 1, SCMP_A0(SCMP_CMP_EQ, socket));
    for (size_t i = 0; i < COUNT_OF(mapping); i++)
        failures |= seccomp_rule_add(rules, SCMP_ACT_ALLOW, mapping[i], 2,
                                     SCMP_A2(SCMP_CMP_EQ, PROT_READ | PROT_WRITE),
                                     SCMP_A3(SCMP_CMP_EQ, MAP_PRIVATE | MAP_ANONYMOUS));
    return !failures;
}

void linux_compile_filter(int socket) {
    scmp_filter_ctx rules = seccomp_init(SCMP_ACT_ERRNO(EPERM));
    int ends[2];
    if (rules && add_rules(rules, socket) && pipe(ends) == 0) {
        const bool exported = seccomp_export_bpf(rules, ends[1]) == 0;
        close(ends[1]);
        const ssize_t size = exported ? read(ends[0], instructions, sizeof instructions) : 0;
        filter.len = MAX(size, 0) / sizeof *instructions;
        close(ends[0]);
    }
    seccomp_release(rules);
}

bool linux_apply_filter(void) {
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}
