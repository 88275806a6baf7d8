#include "base/output.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/guard.h"
#include "base/memory.h"
#include "base/rng.h"
#include "base/text.h"

/* A hidden name in the same folder, since a rename is atomic only within one file system. */
static char *temporary_path(const char *path) {
    const char *slash = strrchr(path, '/');
    struct text name = {0};
    text_printf(&name, "%.*s.gamebox-%" PRIx64, slash ? (int)(slash + 1 - path) : 0, path,
                rng_fresh_seed());
    return name.bytes;
}

static bool open_unguarded(struct output *output, const char *path, struct error *error) {
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    char *resolved = realpath(path, NULL);
    *output = (struct output){.path = resolved ? resolved : duplicate_string(path)};
    if (exists && !S_ISREG(old.st_mode)) {
        output->stream = fopen(path, "we");
    } else if (!exists || access(path, W_OK) == 0) {
        output->temporary = temporary_path(output->path);
        output->stream = fopen(output->temporary, "wxe");
        if (output->stream && exists)
            fchmod(fileno(output->stream), old.st_mode & 0777);
    }
    if (output->stream)
        return true;
    error_set(error, "%s: cannot write: %s", path, strerror(errno));
    output_discard(output);
    return false;
}

bool output_open(struct output *output, const char *path, struct error *error) {
    return guard_claim_output(path, error) && open_unguarded(output, path, error);
}

bool output_commit(struct output *output, struct error *error) {
    if (!guard_check_not_input(output->path, error)) { /* it was read after it was opened */
        output_discard(output);
        return false;
    }
    bool ok = fflush(output->stream) == 0 && !ferror(output->stream);
    ok &= fclose(output->stream) == 0;
    output->stream = NULL;
    if (ok && output->temporary)
        ok = rename(output->temporary, output->path) == 0;
    if (!ok)
        error_set(error, "%s: cannot write: %s", output->path, strerror(errno));
    output_discard(output);
    return ok;
}

void output_discard(struct output *output) {
    if (output->stream)
        fclose(output->stream);
    if (output->temporary)
        unlink(output->temporary);
    free(output->temporary);
    free(output->path);
    *output = (struct output){0};
}

bool write_file(const char *path, const void *bytes, size_t length, struct error *error) {
    struct output output;
    if (!guard_check_output(path, error) || !open_unguarded(&output, path, error))
        return false;
    if (length)
        fwrite(bytes, 1, length, output.stream);
    return output_commit(&output, error);
}

bool make_folders(const char *path, struct error *error) {
    char *partial = duplicate_string(path);
    for (char *slash = partial; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(partial, 0777); /* any failure recurs in the last mkdir */
        *slash = '/';
    }
    free(partial);
    struct stat status;
    if (mkdir(path, 0777) == 0 ||
        (errno == EEXIST && stat(path, &status) == 0 && S_ISDIR(status.st_mode)))
        return true;
    return fail(error, "%s: cannot create the folder: %s", path, strerror(errno));
}
