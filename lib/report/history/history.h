/* The history file: the finished games that people have played. Several tools may write to it at
 * once, and its contents survive a killed writer or a full disk. */
#pragma once

#include "core/record.h"

/* Appends $XDG_DATA_HOME/gamebox/NAME to the text. */
bool data_file_path(const char *name, struct text *out, struct error *error);

/* Sets an empty text to the path to read: /dev/null if no game has been added yet. */
bool history_input_path(struct text *path, struct error *error);

bool history_add(const struct record *record, struct error *error); /* with the current date */

/* To change a record, an editor appends the new text to `replacement` and returns true. An empty
 * replacement deletes the record. */
typedef bool history_editor(void *context, const struct fields *fields, struct text *replacement);

/* Calls `edit` for each valid record. Every other byte of the file is preserved. */
bool history_edit(history_editor *edit, void *context, struct error *error);
