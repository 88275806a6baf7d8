#include "unit.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/memory.h"
#include "base/rng.h"
#include "players/lua/sandbox.h"
#include "players/sandbox/arena.h"
#include "players/sandbox/linux.h"
#include "players/sandbox/lockdown.h"

TEST(arena_blocks_keep_their_bytes_and_large_blocks_are_reused) {
    struct {
        unsigned char *bytes;
        size_t size;
    } blocks[64] = {0};
    struct rng rng = {1};
    assert_true(arena_reserve(16 << 20));
    for (int turn = 0; turn < 20000; turn++) { /* about 150 MB pass through it */
        const uint32_t i = rng_below(&rng, COUNT_OF(blocks));
        const size_t size = rng_below(&rng, 1 << rng_below(&rng, 18));
        unsigned char *moved = arena_resize(blocks[i].bytes, blocks[i].size, size);
        assert_true((moved != NULL) == (size > 0) && (uintptr_t)moved % 16 == 0);
        for (size_t at = 0; at < MIN(size, blocks[i].size); at += 13)
            assert_int_equal(moved[at], i);
        blocks[i].bytes = size ? memset(moved, (int)i, size) : NULL;
        blocks[i].size = size;
    }
    assert_null(arena_resize(NULL, 0, 16 << 20));
}

#if ON_LINUX
#include <seccomp.h>
#include <sys/prctl.h>

/* Runs the function in a child, and returns whether it was true. */
static bool holds_in_child(bool (*check)(void)) {
    int status;
    const pid_t child = fork();
    if (child == 0)
        syscall(SCMP_SYS(exit_group), !check());
    return waitpid(child, &status, 0) == child && status == 0;
}

static bool denied(long result) {
    return result == -1 && errno == EPERM;
}

static bool filter_denies_system_calls(void) {
    linux_compile_filter(3);
    return linux_apply_filter() && denied(open("/dev/null", O_RDONLY)) &&
           denied(socket(AF_UNIX, SOCK_STREAM, 0)) && denied(fork()) && denied(kill(0, 0)) &&
           denied(write(STDOUT_FILENO, "", 0)) && denied(execl("/bin/false", "false", NULL)) &&
           denied((long)mmap(NULL, 1, PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
}

TEST(the_filter_leaves_no_files_sockets_or_processes) {
    if (SANITIZED)
        skip();
    assert_true(holds_in_child(filter_denies_system_calls));
}

static int warnings;

static void count_warning(const char *warning) {
    warnings += strstr(warning, "seccomp") ? 1 : 100;
}

/* An outer filter simulates a kernel that has no seccomp. */
static bool runs_with_one_warning(void) {
    scmp_filter_ctx kernel = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_rule_add(kernel, SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(prctl), 1,
                     SCMP_A0(SCMP_CMP_EQ, PR_SET_SECCOMP));
    struct text first = {0}, second = {0};
    struct error error;
    sandbox_warn = count_warning;
    return seccomp_load(kernel) == 0 && sandbox_fingerprint(&first, &error) &&
           sandbox_fingerprint(&second, &error) && warnings == 1;
}

TEST(a_refused_layer_is_reported_once) {
    if (SANITIZED)
        skip();
    assert_true(holds_in_child(runs_with_one_warning));
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arena_blocks_keep_their_bytes_and_large_blocks_are_reused),
#if ON_LINUX
        cmocka_unit_test(the_filter_leaves_no_files_sockets_or_processes),
        cmocka_unit_test(a_refused_layer_is_reported_once),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
