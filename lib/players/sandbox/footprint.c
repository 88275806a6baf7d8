#include "players/sandbox/footprint.h"

#include "base/machine.h"

#if ON_LINUX
#include <fcntl.h>
#include <glob.h>
#include <linux/magic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/parse.h"

enum { WHOLE_DEVICE = 0, INODE_BYTES = 1024, STAT_BLOCK_BYTES = 512 };

/* The memory files, and the whole file systems of them, that have been counted. */
struct memory_files {
    struct file_id {
        dev_t device;
        ino_t inode; /* or WHOLE_DEVICE */
    } * ids;
    size_t count, capacity;
    uint64_t bytes;
};

static bool is_counted(const struct memory_files *files, dev_t device, ino_t inode) {
    for (const struct file_id *id = files->ids; id && id < files->ids + files->count; id++)
        if (id->device == device && (id->inode == WHOLE_DEVICE || id->inode == inode))
            return true;
    return false;
}

static void count_once(struct memory_files *files, dev_t device, ino_t inode, uint64_t bytes) {
    if (is_counted(files, device, inode))
        return;
    files->ids = reserve(files->ids, &files->capacity, files->count + 1, sizeof *files->ids);
    files->ids[files->count++] = (struct file_id){.device = device, .inode = inode};
    files->bytes += bytes;
}

/* True for anything on a tmpfs, which includes the files of memfd_create. */
static bool stat_in_memory(const char *path, struct stat *file, struct statfs *system) {
    const int handle = open(path, O_PATH | O_CLOEXEC);
    if (handle < 0)
        return false;
    const bool found = fstat(handle, file) == 0 && fstatfs(handle, system) == 0;
    close(handle);
    return found && system->f_type == TMPFS_MAGIC;
}

/* Counts all of the file system that the process sees at `mount`, unless that is the machine's. */
static void count_private_mount(struct memory_files *files, pid_t process, const char *mount) {
    char path[64];
    struct stat file, outside;
    struct statfs system;
    snprintf(path, sizeof path, "/proc/%d/root%s", process, mount);
    if (!stat_in_memory(path, &file, &system))
        return;
    if (stat(mount, &outside) == 0 && outside.st_dev == file.st_dev)
        return;
    count_once(files, file.st_dev, WHOLE_DEVICE,
               (system.f_blocks - system.f_bfree) * system.f_bsize +
                   (system.f_files - system.f_ffree) * INODE_BYTES);
}

static void count_open_files(struct memory_files *files, pid_t process) {
    char pattern[64];
    snprintf(pattern, sizeof pattern, "/proc/%d/fd/*", process);
    glob_t paths = {0};
    glob(pattern, GLOB_NOSORT, NULL, &paths);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        struct stat file;
        struct statfs system;
        if (stat_in_memory(paths.gl_pathv[i], &file, &system) && file.st_blocks > 0)
            count_once(files, file.st_dev, file.st_ino, file.st_blocks * STAT_BLOCK_BYTES);
    }
    globfree(&paths);
}

/* A mapping starts with "ADDRESSES PERMISSIONS OFFSET MAJOR:MINOR INODE". */
static bool maps_counted_file(const struct memory_files *files, const char *line) {
    char permissions[8], word[40], *end;
    scan_word(&line, "", word, sizeof word);
    scan_word(&line, "", permissions, sizeof permissions);
    scan_word(&line, "", word, sizeof word);
    const unsigned major = strtoul(line, &end, 16);
    const unsigned minor = strtoul(end + (*end == ':'), &end, 16);
    const bool is_shared = strchr(permissions, 's');
    return is_shared && is_counted(files, makedev(major, minor), strtoull(end, NULL, 10));
}

/* The proportional set size divides each page among the processes that map it. False if the process
 * hides its mappings, as one that is not dumpable does. */
static bool add_proportional_size(const struct memory_files *files, pid_t process,
                                  uint64_t *bytes) {
    char path[64], *line = NULL;
    snprintf(path, sizeof path, "/proc/%d/smaps", process);
    FILE *mappings = fopen(path, "re");
    if (!mappings)
        return access(path, F_OK) != 0; /* it has exited */
    bool skipping = false;
    for (size_t capacity = 0; getline(&line, &capacity, mappings) > 0;) {
        if (line[strspn(line, "0123456789abcdef")] == '-')
            skipping = maps_counted_file(files, line);
        else if (!skipping && starts_with(line, "Pss:"))
            *bytes += strtoull(line + strlen("Pss:"), NULL, 10) << 10;
    }
    free(line);
    fclose(mappings);
    return true;
}

bool footprint_exceeds(const struct process_tree *tree, uint64_t limit_bytes) {
    struct memory_files files = {0};
    for (size_t i = 0; i < tree->count; i++) {
        count_private_mount(&files, tree->processes[i], "/tmp");
        count_private_mount(&files, tree->processes[i], "/dev/shm");
        count_open_files(&files, tree->processes[i]);
    }
    /* The exact size takes a walk of the page tables, so an upper bound is tried first. */
    const bool exceeds = files.bytes + tree->resident_bytes > limit_bytes;
    uint64_t bytes = files.bytes;
    bool is_exact = exceeds;
    for (size_t i = 0; i < tree->count && is_exact; i++)
        is_exact = add_proportional_size(&files, tree->processes[i], &bytes);
    free(files.ids);
    return is_exact ? bytes > limit_bytes : exceeds;
}
#else
bool footprint_exceeds(const struct process_tree *tree, uint64_t limit_bytes) {
    return tree->resident_bytes > limit_bytes;
}
#endif
