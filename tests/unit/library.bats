load ../common

@test "library: text, CSV, numbers, random streams and the pool" {
    unit base
}

@test "library: option abbreviations and help headings" {
    unit cli
}

@test "library: every game in the catalog holds to the interface under random play" {
    unit games
}

@test "headers: a name that two headers define is reported" {
    mkdir lib cmd
    echo 'struct board { int cells; };' | tee lib/one.h >lib/template.inc
    "$ROOT/scripts/check-headers"
    cp lib/one.h cmd/two.h
    run -1 "$ROOT/scripts/check-headers"
    [[ $output == *redefinition*board* ]]
}

@test "layers: the tree includes one way only, and a wrong include is named" {
    "$ROOT/scripts/check-layers"
    mkdir -p lib/games/dots lib/base lib/grade/intake lib/players/lua cmd
    echo '#include "games/reversi/reversi.h"' >lib/games/dots/rules.c
    printf '#include "cli/cli.h"\nvoid f(void) { exit(1); }\n' >lib/base/text.c
    printf '#include "%s"\n' grade/run/trial.h games/war/war.h >lib/grade/intake/class.c
    echo '#include "players/sandbox/meter.h"' | tee cmd/gamebox-sandbox.c >lib/players/lua/run.c
    run -1 "$ROOT/scripts/check-layers" .
    diff - <(echo "$output") <<'END'
lib/base/text.c:1: base/ may not include cli/
lib/base/text.c:2: only cli/ and cmd/ print errors or exit
lib/games/dots/rules.c:1: games/dots/ may not include games/reversi/
lib/grade/intake/class.c:1: grade/intake/ may not include grade/run/
lib/grade/intake/class.c:2: grade/intake/ may not include games/war/
lib/players/lua/run.c:1: players/lua/run.c may not include players/sandbox/
END
}

@test "library: every rulebook's cases differ, read back, and need more than one answer" {
    unit rulebook
}
