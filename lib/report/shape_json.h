/* A scene's shapes as JSON, for the script that draws a replay as SVG. */
#pragma once

#include "base/text.h"
#include "core/scene.h"

/* Appends [outline or text, fill, stroke, size], followed for a label by x, y, bold and from-left.
 * An outline is an SVG path. */
void shape_add_json(struct text *out, const struct scene *scene, const struct shape *shape);
