/* Where Linux names the running program. */
#pragma once

#define OWN_PROGRAM_LINK "/proc/self/exe"
