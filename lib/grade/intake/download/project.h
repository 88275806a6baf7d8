/* Tells one student's project from a class, in an archive that no site named. */
#pragma once

#include "grade/intake/class.h"
#include "grade/intake/download/listing.h"

/* An archive is one student's project only if nothing in it could be a classmate's player: apart
 * from one file at its top, all its code is required, and defines no function that is graded. */
bool listing_is_one_project(const struct class *class, const struct listing *listing);
