load common

@test "library: the reader, numbers, random streams and the pool" {
    unit base
}

@test "library: every game in the catalog holds to the interface under random play" {
    unit games
}

@test "layers: the tree includes one way only, and a wrong include is named" {
    "$ROOT/scripts/check-layers"
    mkdir -p lib/dots lib/base
    echo '#include "reversi/reversi.h"' >lib/dots/rules.c
    printf '#include "cli/cli.h"\nvoid f(void) { exit(1); }\n' >lib/base/text.c
    run -1 "$ROOT/scripts/check-layers" .
    [ "${lines[0]}" = "lib/base/text.c:1: base/ may not include cli/" ]
    [ "${lines[1]}" = "lib/base/text.c:2: only cli/ prints errors or exits" ]
    [ "${lines[2]}" = "lib/dots/rules.c:1: dots/ may not include reversi/" ]
}
