#include "base/guard.h"

#include <limits.h>
#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/parse.h"
#include "base/rng.h"
#include "base/text.h"

/* Only the first outputs are remembered, so that memory does not grow with a series of numbered
 * files. Those differ from each other, and a tool opens its other outputs before them. */
enum { CLAIMS_MAX = 16, LINKS_MAX = 40 };

/* All zeros stands for no file. */
struct file_id {
    uint64_t device, inode, detail;
};

/* An output may not exist yet, so it is also known by its folder and its name there. */
struct claim {
    struct file_id file, entry;
};

static struct {
    const char *extension, *contents;
    bool is_kept;
} kinds[] = {
    [GUARD_SCRIPTS] = {.extension = ".lua", .contents = "a script", .is_kept = true},
    [GUARD_RECORDS] = {.extension = ".rec", .contents = "records"},
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *inputs; /* a tsearch(3) tree of struct file_id */
static struct claim claims[CLAIMS_MAX];
static int claim_count;

static int compare_ids(const void *first, const void *second) {
    return memcmp(first, second, sizeof(struct file_id));
}

static bool same_id(struct file_id first, struct file_id second) {
    return first.inode != 0 && compare_ids(&first, &second) == 0;
}

/* The time tells a deleted file from a later one that has been given its inode. */
static struct file_id identify_file(const char *path) {
    struct stat status;
    const int result = strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(path, &status);
    if (result != 0 || !S_ISREG(status.st_mode))
        return (struct file_id){0};
    return (struct file_id){.device = status.st_dev,
                            .inode = status.st_ino,
                            .detail = mix64(status.st_mtim.tv_sec) + status.st_mtim.tv_nsec};
}

static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

/* Follows symbolic links by hand, since realpath(3) refuses a link to a missing file. */
static struct file_id identify_entry(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return (struct file_id){0};
    struct text name = {0};
    text_add(&name, path);
    for (int links = 0; links < LINKS_MAX; links++) {
        char target[PATH_MAX];
        const ssize_t length = readlink(text_string(&name), target, sizeof target);
        if (length <= 0)
            break;
        text_truncate(&name, *target == '/' ? 0 : folder_length(name.bytes));
        text_add_bytes(&name, target, length);
    }
    const size_t folder = folder_length(text_string(&name));
    struct file_id id = {.detail =
                             hash_bytes(0, text_string(&name) + folder, name.length - folder)};
    text_truncate(&name, folder);
    if (stat(folder ? name.bytes : ".", &status) == 0) {
        id.device = status.st_dev;
        id.inode = status.st_ino;
    }
    text_free(&name);
    return id;
}

static struct claim identify_output(const char *path) {
    return (struct claim){.file = identify_file(path), .entry = identify_entry(path)};
}

/* The caller holds the lock. */
static struct claim *find_claim(struct claim wanted) {
    for (int i = 0; i < claim_count; i++)
        if (same_id(claims[i].file, wanted.file) || same_id(claims[i].entry, wanted.entry))
            return &claims[i];
    return NULL;
}

static bool refuse_input(const char *name, struct error *error) {
    return fail(error, "%s is an input, and would be overwritten: write to another file", name);
}

bool guard_input(const char *path, struct error *error) {
    const struct file_id id = identify_file(path);
    pthread_mutex_lock(&lock);
    if (id.inode && !tfind(&id, &inputs, compare_ids))
        check_allocation(tsearch(duplicate(&id, sizeof id), &inputs, compare_ids));
    const bool is_claimed = find_claim((struct claim){.file = id});
    pthread_mutex_unlock(&lock);
    return !is_claimed || refuse_input(strcmp(path, "-") == 0 ? "stdin" : path, error);
}

bool guard_check_not_input(const char *path, struct error *error) {
    const struct file_id id = identify_file(path);
    pthread_mutex_lock(&lock);
    const bool is_input = tfind(&id, &inputs, compare_ids);
    pthread_mutex_unlock(&lock);
    return !is_input || refuse_input(path, error);
}

void guard_keep(enum guard_kind kind, bool keep) {
    kinds[kind].is_kept = keep;
}

static bool check_kind(const char *path, struct error *error) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i].is_kept && ends_with(path, kinds[i].extension) && access(path, F_OK) == 0)
            return fail(error, "%s holds %s, and would be overwritten: choose another name", path,
                        kinds[i].contents);
    return true;
}

static bool check_output(const char *path, bool claims_it, struct error *error) {
    if (!guard_check_not_input(path, error))
        return false;
    if (claims_it && !check_kind(path, error))
        return false;
    const struct claim claim = identify_output(path);
    pthread_mutex_lock(&lock);
    const bool is_claimed = find_claim(claim);
    if (claims_it && !is_claimed && claim_count < CLAIMS_MAX)
        claims[claim_count++] = claim;
    pthread_mutex_unlock(&lock);
    return !is_claimed ||
           fail(error, "%s: two outputs would be written to this file: they need different files",
                path);
}

bool guard_check_output(const char *path, struct error *error) {
    return check_output(path, false, error);
}

bool guard_claim_output(const char *path, struct error *error) {
    return check_output(path, true, error);
}

void guard_release(const char *path) {
    const struct claim released = identify_output(path);
    pthread_mutex_lock(&lock);
    struct claim *claim = find_claim(released);
    if (claim)
        *claim = claims[--claim_count];
    void *const *node = tfind(&released.file, &inputs, compare_ids);
    void *input = node ? *node : NULL;
    tdelete(&released.file, &inputs, compare_ids);
    free(input);
    pthread_mutex_unlock(&lock);
}

bool is_same_file(const char *first, const char *second) {
    return same_id(identify_file(first), identify_file(second));
}
