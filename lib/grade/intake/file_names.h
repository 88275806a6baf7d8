/* Gives each student a unique base name, for their web page and their --unpack folder. */
#pragma once

#include <jansson.h>

#include "base/text.h"

json_t *file_names_new_set(void); /* of the names in use; free it with json_decref */

/* Returns a name that is not in the set, and adds it. The caller frees the text. */
struct text file_names_unique(json_t *used, const char *name, const char *id);
