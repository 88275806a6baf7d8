/* The file of games that people have played. Many tools may write it at once, and none of them
 * loses what is there, even when killed or on a full disk. */
#pragma once

#include "core/record.h"

/* Adds $XDG_DATA_HOME/gamebox/NAME to the text. */
bool data_file_path(const char *name, struct text *out, struct error *error);

#define HISTORY_FILE "history.rec"

bool history_add(const struct record *record, struct error *error); /* with today's date */

/* To change a record, adds its new text to `replacement` and returns true; adding nothing deletes
 * it. */
typedef bool history_editor(void *context, const struct fields *fields, struct text *replacement);

/* Offers each sound record to `edit`. Every other byte of the file stays as it was. */
bool history_edit(history_editor *edit, void *context, struct error *error);
