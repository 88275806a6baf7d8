#include "players/sandbox/linux.h"

#include <errno.h>

#include "base/machine.h"

#if ON_LINUX
#include <glob.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/memory.h"
#include "players/back_end.h"

bool linux_map_at(void *address, size_t size) {
    const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE;
    return mmap(address, size, PROT_READ | PROT_WRITE, flags, -1, 0) == address;
}

static struct sock_filter instructions[256];
static struct sock_fprog filter = {.filter = instructions};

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
    const int file = memfd_create("filter", 0);
    if (rules && add_rules(rules, socket) && seccomp_export_bpf(rules, file) == 0) {
        const ssize_t size = pread(file, instructions, sizeof instructions, 0);
        filter.len = MAX(size, 0) / sizeof *instructions;
    }
    close(file);
    seccomp_release(rules);
}

bool linux_apply_filter(void) {
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

bool linux_signal_when_orphaned(int signal) {
    return !back_end_is_portable() && prctl(PR_SET_PDEATHSIG, signal) == 0;
}

void linux_adopt_orphans(void) {
    if (!back_end_is_portable())
        prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void linux_exec_confined(const struct program *program) {
    static const char *const system[] = {
        "/usr", "/bin", "/sbin", "/lib*", "/etc/alternatives", "/etc/ld.so.*", "/etc/java*"};
    static char fixed[] =
        "bwrap --unshare-all --cap-drop ALL --die-with-parent --new-session "
        "--setenv PATH /usr/local/bin:/usr/bin:/bin:/usr/games --setenv HOME /tmp "
        "--setenv LANG C.UTF-8 --setenv JAVA_TOOL_OPTIONS " JAVA_OPTIONS " "
        "--proc /proc --dev /dev --tmpfs /dev/shm --remount-ro /dev "
        "--tmpfs /tmp --dir /tmp/player --chdir /tmp/player --dir /submission";
    const char *launch =
        "cp -R /submission/. . && chmod -R u+w . && echo >&4 && exec /bin/sh -c \"$0\" 4>&-";
    const char *files[] = {"--ro-bind", ".", "/submission"};
    const char *last[] = {"--remount-ro", "/", "/bin/sh", "-c", launch, program->command, NULL};
    glob_t found = {0};
    for (size_t i = 0; i < COUNT_OF(system); i++)
        glob(system[i], found.gl_pathc ? GLOB_APPEND : 0, NULL, &found);
    const char **words = allocate(sizeof fixed + 3 * found.gl_pathc, sizeof *words);
    size_t count = 0;
    for (char *rest = fixed; rest;)
        words[count++] = strsep(&rest, " ");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        words[count++] = "--ro-bind-try";
        words[count++] = found.gl_pathv[i];
        words[count++] = found.gl_pathv[i];
    }
    for (size_t i = 0; program->folder && i < COUNT_OF(files); i++)
        words[count++] = files[i];
    memcpy(words + count, last, sizeof last);
    /* bwrap stays inside as process 1, where the program could read its environment. */
    execvpe("bwrap", (char *const *)words, (char *[]){NULL});
    free(words);
    globfree(&found);
}
#else
bool linux_map_at(void *address, size_t size) {
    (void)address, (void)size;
    return false;
}

void linux_compile_filter(int socket) {
    (void)socket;
}

bool linux_apply_filter(void) {
    return false;
}

bool linux_signal_when_orphaned(int signal) {
    (void)signal;
    return false;
}

void linux_adopt_orphans(void) {}

void linux_exec_confined(const struct program *program) {
    (void)program;
    errno = ENOTSUP;
}
#endif
