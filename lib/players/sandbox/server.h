/* The helper's main job: it prepares Lua once, and forks a guest for each socket that it is sent.
 * It never sees a script, so no guest inherits anything of another. */
#pragma once

/* Serves the tool on stdin until that closes, and then ends every guest. */
void server_run(void);
