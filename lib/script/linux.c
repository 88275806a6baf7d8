#include "script/linux.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/parse.h"

enum { FILTER_MAX = 256 };

static struct sock_filter instructions[FILTER_MAX];
static struct sock_fprog filter = {0, instructions};

bool linux_die_with_parent(void) {
    return prctl(PR_SET_PDEATHSIG, SIGKILL) == 0;
}

void linux_adopt_orphans(void) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

/* Returns how many there were, up to what one read lists. */
static int kill_listed_children(void) {
    char list[4096] = "";
    FILE *file = fopen("/proc/thread-self/children", "re");
    if (!file)
        return 0;
    list[fread(list, 1, sizeof list - 1, file)] = '\0';
    fclose(file);
    int count = 0;
    uint64_t child;
    for (const char *at = list; scan_number(&at, INT32_MAX, &child) && *at == ' '; count++)
        kill((pid_t)child, SIGKILL);
    return count;
}

void linux_kill_children(void) {
    for (int count; (count = kill_listed_children()) > 0;)
        while (count-- > 0)
            wait(NULL);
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
