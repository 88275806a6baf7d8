/* Decides, once for each download, what its layout is and whose each upload is. */
#pragma once

#include "grade/intake/class.h"

/* Lists the operands in class->uploads, and adds class->handins. */
void download_read(struct class *class, char *const *operands, int count,
                   grade_error_handler *report);
