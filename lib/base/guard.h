/* Keeps a run from replacing a file that it reads, and from writing one file twice. Files are
 * compared, not names, so links, "./x" and a redirected stdin are all seen through.
 *
 * base/reader.h and base/output.h call the guard, so only code that opens a user's file by other
 * means needs to. Devices and pipes are ignored. Any thread may call these functions. */
#pragma once

#include "base/error.h"

/* Protects a file from now on; "-" is stdin. Fails if the file is already claimed as an output. */
bool guard_input(const char *path, struct error *error);

/* Kinds of users' work that are known by their extension. */
enum guard_kind { GUARD_SCRIPTS, GUARD_RECORDS };

/* Whether a claim is refused any existing file of that kind, even one that is not an input. At
 * first, only scripts are kept. Call this before any thread starts. */
void guard_keep(enum guard_kind kind, bool keep);

/* Fails if the file is protected. */
bool guard_check_not_input(const char *path, struct error *error);

/* Fails if the file is protected or claimed. */
bool guard_check_output(const char *path, struct error *error);

/* Also fails if the file is of a kind that is kept. Otherwise claims it as an output. */
bool guard_claim_output(const char *path, struct error *error);

/* Lifts the protection and any claim, for a file that the program means to rewrite. */
void guard_release(const char *path);

/* Whether both paths name one existing regular file; "-" is stdin. */
bool is_same_file(const char *first, const char *second);
