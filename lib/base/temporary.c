#include "base/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Removes the folder $0. It may have read-only subfolders, or a dying program still writing. */
#define REMOVE                                                                                     \
    "exec 2>/dev/null; for pause in 0 1 1; do command -p rm -rf -- \"$0\" && break; "              \
    "command -p sleep $pause; command -p chmod -R u+rwx -- \"$0\"; done"

static char root[PATH_MAX]; /* the parent of all the folders; "" until one is needed */
static char tracked[PATH_MAX];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static const char *system_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

static bool fail_to_create(const char *what, struct error *error) {
    return fail(error, "%s: cannot create a temporary %s: %s; TMPDIR names another folder",
                system_folder(), what, strerror(errno));
}

static void remove_tree(char *path) {
    pid_t shell;
    char command[] = REMOVE;
    char *const arguments[] = {"sh", "-c", command, path, NULL};
    if (rmdir(path) != 0 && posix_spawn(&shell, "/bin/sh", NULL, NULL, arguments, environ) == 0)
        TEMP_FAILURE_RETRY(waitpid(shell, NULL, 0));
}

void temporary_clean_up(void) {
    unlink(tracked);
    if (*root)
        remove_tree(root);
}

/* Replacing the process stops every thread at once, so none can see its files vanish and record
 * that as a result. The shell then ends with the same signal. */
static void on_fatal_signal(int number) {
    const char digits[] = {(char)('0' + number / 10), (char)('0' + number % 10), '\0'};
    unlink(tracked);
    if (*root)
        execl("/bin/sh", "sh", "-c", REMOVE "; kill -$1 $$", root, digits, (char *)NULL);
    raise(number);
}

/* A signal that is ignored or already handled is left alone. */
static void catch_signal(int number) {
    const struct sigaction action = {.sa_handler = on_fatal_signal,
                                     .sa_flags = SA_RESETHAND | SA_NODEFER};
    struct sigaction old;
    if (sigaction(number, NULL, &old) == 0 && old.sa_handler == SIG_DFL)
        sigaction(number, &action, NULL);
}

static void arrange_clean_up(void) {
    atexit(temporary_clean_up);
    catch_signal(SIGHUP);
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
}

void temporary_track(const char *path) {
    if (!*tracked)
        arrange_clean_up();
    snprintf(tracked, sizeof tracked, "%s", path);
}

FILE *temporary_file(struct error *error) {
    struct text path = {0};
    text_printf(&path, "%s/gamebox-XXXXXX", system_folder());
    const int descriptor = mkostemp(path.bytes, O_CLOEXEC);
    if (descriptor < 0)
        fail_to_create("file", error);
    else
        unlink(path.bytes);
    text_free(&path);
    return descriptor < 0 ? NULL : fdopen(descriptor, "w+");
}

static bool create_root(void) {
    char parent[PATH_MAX];
    if (!realpath(system_folder(), parent))
        return false;
    arrange_clean_up();
    catch_signal(SIGPIPE);
    snprintf(root, sizeof root, "%.*s/gamebox-XXXXXX", PATH_MAX - 32, parent);
    if (!mkdtemp(root))
        *root = '\0';
    return *root != '\0';
}

bool temporary_folder(struct text *path, struct error *error) {
    pthread_mutex_lock(&lock);
    const bool has_root = *root || create_root();
    pthread_mutex_unlock(&lock);
    if (!has_root)
        return fail_to_create("folder", error);
    text_printf(path, "%s/XXXXXX", root);
    if (mkdtemp(path->bytes))
        return true;
    fail_to_create("folder", error);
    text_free(path);
    return false;
}

void temporary_remove(struct text *path) {
    if (path->length)
        remove_tree(path->bytes);
    text_free(path);
}
