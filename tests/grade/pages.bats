#!/usr/bin/env bats
# The web pages of every tool, and game-grade --feedback.
# shellcheck disable=SC2154 # run sets stderr
load grade

LONG=$(printf 'W%.0s' {1..85})

# A page's text, without its scripts and tags.
words() {
    sed '/<script type/,/<\/script>/d; /<script>/,/<\/script>/d; /<style>/,/<\/style>/d' "$1" |
        sed 's/<[^>]*>//g'
}

# probe PAGE...: what pages-probe.js finds in Chromium.
probe() {
    local page as_root=()
    [ "$(id -u)" != 0 ] || as_root=(--no-sandbox)
    for page; do
        echo "<iframe name='$page' src='$page' style='width: 390px; color-scheme: light'></iframe>"
        echo "<iframe name='$page' src='$page' style='width: 1100px; color-scheme: dark'></iframe>"
    done >probe.html
    echo "<script src='file://$ROOT/tests/grade/pages-probe.js'></script>" >>probe.html
    chromium "${as_root[@]}" --headless --disable-gpu --disable-quic --no-first-run \
        --disable-background-networking --disable-component-update --disable-sync \
        --allow-file-access-from-files --user-data-dir="$(mktemp -d -p "$PWD")" \
        --dump-dom "file://$PWD/probe.html" 2>/dev/null | grep -v '</*body>'
}

@test "pages: in Chromium, every page fits a phone, follows the dark, and answers clicks and keys" {
    need_program chromium
    put "class/$LONG.lua" 'function move(g) if g:score(1) > 9 then print("</script><h1>")
        error("<img src=x> " .. ("long"):rep(40)) end return g:moves()[1] end'
    put class/first.lua "$FIRST"
    put 'class/<img src=x>.lua' 'function move(g) retur 1 end'
    rubric "$PLAYS" "{ name = '$LONG', points = 5, opponent = 'beginner', games = 2, opening = 4 }"
    grade class --html pages >/dev/null
    put "$LONG.lua" "$FIRST"
    game-match mancala "$LONG.lua" random greedy minimax:{1..5} -n 1 -s 1 -q --records league.rec \
        -o match.html
    game-report --view head-to-head league.rec -o report.html
    game-report --view games league.rec -o list.html
    put prints.lua 'function move(g) print("<img> " .. #g:history()) return g:moves()[1] end'
    put dice '3 4'
    {
        reversi-play --new -1 prints.lua -2 beginner --opening 4 -s 1 --trace
        dots-play -z 4 -1 "$LONG.lua" -2 beginner -s 1
        war-play -1 random -2 beginner --down 0 -s 1 <<<5S,AC,2D/5H,8C,3D
        craps-play --new -1 beginner --rounds 1 --dice dice
    } 2>/dev/null | game-show -o games.html
    run -1 grep -r -E '(src|href)="(http|//)' pages ./*.html
    [[ $(words games.html) == *"prints.lua is black"*"beginner is white"*"is blue"*"is red"* ]]
    # Six checks of layout in each of sixteen frames, and seventeen others.
    same "$(probe pages/*.html {match,report,list,games}.html)" "done 113"
}

@test "pages: a student's page puts failures first, and shows one syntax error once" {
    put class/typo.lua 'function move(g) retur 1 end'
    put class/first.lua "$FIRST"
    rubric "$PLAYS" "{ name = 'wins', points = 5, opponent = 'beginner', games = 2, opening = 4 }" \
        "{ name = 'corner', points = 1, position = 'd3 c3', accept = 'c4' }"
    grade class --html pages >/dev/null
    [ "$(grep -c 'syntax error' pages/typo.html)" = 1 ]
    same "$(grep -oP '(?<=<h2>)\w+' pages/first.html)" wins corner plays
    run -1 grep -e href= -e typo pages/first.html

    need_program python3
    put typo.py 'def answer(:'
    game-grade craps-rules typo.py --run 'python3 {}' --trust --only 1 --html pages >/dev/null
    [ "$(grep -c SyntaxError pages/typo.html)" = 1 ]
    [ "$(grep -c 'def answer' pages/typo.html)" = 1 ]
}

@test "pages: the overview counts students by cause, whatever their files, lines and names" {
    put class/a.lua 'function move(g) return board.x end'
    put class/b.lua $'\nfunction move(g) return cells.x end'
    put class/c.lua 'function move(g) return "a1" end'
    put class/d.lua 'function move(g) return "h8" end'
    put class/e.lua 'function move(g) return grid.y end'
    put class/f.lua "$FIRST"
    grade class --html pages >/dev/null
    run words pages/index.html
    [[ $output == *"3 students a.lua:1: attempt to index"*"a &middot; b &middot; e"* ]]
    [[ $output == *"&middot; e"*"2 students c.lua:1: move returned"*"c &middot; d"* ]]
    [ "$(grep -c 'class="cause"' pages/index.html)" = 2 ]
}

@test "pages: grading again removes our stale pages, and nothing else" {
    for name in ann bob cy; do put "class/$name.lua" "$FIRST"; done
    grade class --html pages >/dev/null
    cp pages/bob.html pages/kept.html
    put pages/notes.html '<p>Graded by Gamebox</p>'
    put pages/old.html '<p class="quiet"><small>Graded by Gamebox 1.0.0 with Lua and seed 1.</small></p>'
    rm class/bob.lua
    grade class --html pages >/dev/null
    same "$(ls pages)" ann.html cy.html index.html kept.html notes.html
}

@test "replays: the marked move is the costliest by the exact solver, on every run" {
    for seed in 1 2 3 4 5; do
        mancala-play --new --pits 3 --pebbles 3 -1 random -2 expert -s "$seed" >game.rec
        expected=$(mancala-solve --analyse game.rec | sort -s -k5,5nr |
            awk '$2 == 1 { print "Move " $1 " cost most: random played " $3 ",", $5; exit }')
        game-show game.rec -o game.html
        [ "$(words game.html | sed -n 's/ but .* by \([0-9]*\) in the final lead.$/ \1/p')" = "$expected" ]
    done
    reversi-play --new -1 random -2 beginner -s 1 --opening 4 >game.rec
    [ "$(cat game.rec game.rec | game-show -f html 2>/dev/null | grep 'cost most:' | uniq -c | awk '{print $1}')" = 2 ]
}
