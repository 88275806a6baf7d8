/* Groups the students whose code made the same moves in every game, from their results alone. */
#pragma once

#include "grade/run/results.h"

struct lookalikes *lookalikes_new(void);

/* `label` stands for the student in the groups, and is copied. */
void lookalikes_add(struct lookalikes *lookalikes, const json_t *student, const char *label);

/* Frees `lookalikes`, and returns a list of groups, each a list of labels. It omits a group that
 * plays like the starter, or that is only one student or one team. */
json_t *lookalikes_close(struct lookalikes *lookalikes);
