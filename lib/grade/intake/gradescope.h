/* Reads submission_metadata.yml, which names the students in a Gradescope export. */
#pragma once

#include <jansson.h>

/* Returns an object that maps each folder's name to a list of {"name", "id"} objects. The id is the
 * SID, or else the email address. A folder whose submitters cannot be parsed has an empty list. */
json_t *gradescope_read_submitters(const char *metadata);
