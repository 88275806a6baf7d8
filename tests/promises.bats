# What a release promises: its stored files open, and its scripts run, in every later one.
# The files in samples/ are as a release wrote them. Add to them, but change none.
load common
load screen/screen

SAMPLES=$ROOT/tests/samples

# A line for each option of a tool, and for each word that the option takes.
vocabulary() {
    "$1" --help | sed -n 's/^  \(-.\), \(--[a-z0-9-]*\).*/\1\n\2/p; s/^      \(--[a-z0-9-]*\).*/\1/p'
    "$1" --completion bash | sed -n "s/^ *\(--[a-z0-9-]*\).*words='\(.*\)'.*/\1 \2/p" |
        awk '{ for (i = 2; i <= NF; i++) print $1 "=" $i }'
}

@test "promises: every tool, option and choice is still there" {
    while read -r tool words; do
        vocabulary "$tool" >offered
        run -1 grep -vxFf offered <<<"${words// /$'\n'}"
    done < <(cat "$SAMPLES"/{,*/}options.txt)
}

# Reads a release's option names, then today's, and prints the abbreviations to try, each with the
# option that it selected. A new option that captures any of an option's abbreviations either also
# matches the shortest, or has one of them as its whole name.
abbreviations() {
    awk 'NR == FNR { old[$0]; next } { current[$0] }
        function is_unique(prefix, name,    other) {
            for (other in old) if (other != name && index(other, prefix) == 1) return 0
            return 1
        }
        END {
            for (name in old) {
                found = 0
                for (n = 3; n < length(name); n++) {
                    prefix = substr(name, 1, n)
                    if (is_unique(prefix, name) && (!found++ || prefix in current)) print prefix, name
                }
            }
        }' "$1" "$2"
}

# Each release's file lists the options that it added.
@test "promises: an abbreviated option selects the same option" {
    mapfile -t tools < <(cut -d ' ' -f 1 "$SAMPLES"/{,*/}options.txt | sort -u)
    for tool in "${tools[@]}"; do
        vocabulary "$tool" >offered
        : >released
        for added in "$SAMPLES"/{,*/}options.txt; do
            sed -n "s/^$tool //p" "$added" | tr ' ' '\n' | sed -n '/^--[^=]*$/p' >>released
            [ ! -s released ] || abbreviations released offered
        done | sort -u >cases
        # The error for a missing value, or for a flag's unwanted value, names the option.
        "$tool" --help | sed -n 's/^  \(-., \|    \)\(--[a-z0-9-]*\) [^ ].*/\2/p' >valued
        awk 'NR == FNR { valued[$0]; next } { print $1 ($2 in valued ? "" : "=x") }' valued cases |
            xargs -n 1 "$tool" 2>&1 | sed -n "s/^$tool: \([^ ]*\) \(needs a\|takes no\) value.*/\1/p" >selected
        echo "$tool: a new option needs .since, and a name that abbreviates no older option"
        cut -d ' ' -f 2 cases | diff - selected
        [ -s selected ]
    done
}

@test "promises: a seed gives the same bytes" {
    while read -r sum command; do
        echo "$command"
        [ "$($command </dev/null | cksum | cut -d ' ' -f 1)" = "$sum" ]
    done < <(grep -hv '^#' "$SAMPLES"/{,*/}seeds.txt)
}

@test "promises: records of every game and ending are read and replayed" {
    game-report --view games -f csv "$SAMPLES/games.rec" | cut -d , -f 1-9 |
        diff - "$SAMPLES/games.csv"
    for game in dots reversi mancala craps war sudoku maze; do
        awk -v RS= -v ORS='\n\n' "/^game: $game/" "$SAMPLES/games.rec" >records
        "$game-play" -1 random -m 0 -f board records | grep . | diff - <(sed -n 's/^# //p' records)
    done
}

@test "promises: positions are read as lines and as boards" {
    for file in "$SAMPLES"/positions/*; do
        game=$(basename "${file%.*}")
        "$game-play" -1 random -m 0 -f line "$file" | diff - "${file%.*}.line"
    done
}

@test "promises: Sudoku of every size and form is read" {
    sudoku-solve "$SAMPLES/sudoku/puzzles.txt" | diff - "$SAMPLES/sudoku/answers.txt"
    for file in "$SAMPLES"/sudoku/small.*; do
        sudoku-show -f line "$file" | diff - <(head -n 3 "$SAMPLES/sudoku/puzzles.txt")
    done
}

@test "promises: mazes of every shape and form are read" {
    declare -A lengths=([flat]=20 [flat.micromouse]=18 [levels]=16 [hex]=8 [circle]=12 [weave]=13 [mouse]=4)
    for file in "$SAMPLES"/mazes/*; do
        name=${file##*/}
        [ "$name $(maze-solve -f length "$file")" = "$name ${lengths[$name]:-${lengths[${name%.*}]}}" ]
    done
}

@test "promises: the history, the choices and the saved games open" {
    cp -R "$SAMPLES/data" "$XDG_DATA_HOME"
    run -0 game-report --history --view games -f csv
    [[ ${lines[1]} == 'dots,Ann,Bo,0,1,Bo,normal,2026-12-25 08:13:41,1'* ]]
    [[ ${lines[2]} == 'mancala,Zoë,beginner,1,1,beginner,resign,2026-12-25 08:13:41,1'* ]]
    start mancala-play
    see 'Resume a saved game'
    press n
    see 'Ann.*blue.*beginner.*red'
    for game in dots mancala maze sudoku; do
        moves=$(cat "$SAMPLES/data/gamebox/saved/$game"/* | field moves)
        start "$game-play --resume >record"
        see Ann
        press C-c
        ends_with 0
        [[ $(cat "$XDG_DATA_HOME/gamebox/saved/$game"/* | field moves) == "$moves"* ]]
    done
}

@test "promises: a saved puzzle's clock continues, and stays out of the record" {
    cp -R "$SAMPLES/clock" "$XDG_DATA_HOME"
    start 'sudoku-play --resume'
    see 'Time: 12:[345]'
    press C-c
    ends_with 0
    (($(saved_games | field clock) >= 754))
    start 'sudoku-play --resume >record'
    see 'Time: 1[23]:'
    press resign Enter g
    see 'Game over.*Time: 1[23]:'
    press p
    see 'Time: 0:0'
    run -1 grep clock record "$XDG_DATA_HOME/gamebox/history.rec"
}

@test "promises: grading results are read" {
    run -0 game-grade --merge "$SAMPLES/grades-1.json" -f csv --html pages
    [ "${lines[1]}" = 'first,0.5,2,ok,,no,0.5,' ]
    grep -q 'class="replay"' pages/first.html
}

@test "promises: teams, adjustments and finished results are read" {
    cd "$SAMPLES/grading"
    scores() { game-grade --merge finished.json -f json "$@" | jq -c '[.students[].score]'; }
    [ "$(scores)" = '[15,12.75,22.5,20]' ] # Zoë Ray: her team's 20, less 3 days of 2, less 1.25
    [ "$(scores --late-penalty 20 --teams teams.csv --adjust adjust.csv)" = '[15,6.75,22.5,20]' ]
}

@test "promises: digests of moves are grouped, and a tournament's places are points" {
    game-grade --merge "$SAMPLES/grades-moves.json" --html pages
    [ "$(grep -c '^<li>.*>ann<.*>bob<' pages/index.html)" = 1 ]
    run -1 grep '^<li>.*>cat<.*>dan<' pages/index.html # who play like the starter
    run -0 game-grade --merge "$SAMPLES/grades-moves.json" --adjust "$SAMPLES/places.csv" -f json
    [ "$(jq -c '[.students[] | (.score - .tests[0].score) * 100 | round]' <<<"$output")" = '[133,133,200,200]' ]
}

@test "promises: a rubric names its handout, and stored results name their feedback" {
    echo 'function count() return 5 end' >player.lua
    game-grade mancala -r "$SAMPLES/grading/named-handout.lua" player.lua --html pages
    game-grade --merge "$SAMPLES/grading/feedback.json" --feedback out.zip
    unzip out.zip leeann_1001_51_feedback.html
    for page in pages/player.html leeann*; do
        grep -q 'game-grade mancala -r week3.lua --only count player.lua' "$page"
    done
}

@test "promises: a script that uses the whole Lua API plays every game and does every task" {
    script=$SAMPLES/grading/api.lua
    for game in dots reversi mancala craps war; do
        [ "$("$game-play" --new -q -1 "$script:game=$game" -s 1 | field end)" = normal ]
    done
    maze-gen -p "$script" 4x3 | maze-solve -p "$script" | maze-check --perfect -q
    [ "$(sudoku-solve -p "$script" <<<.2411.2341.2231.)" = 3241142341322314 ]
}

@test "promises: rubrics with every key give the same grades" {
    cd "$SAMPLES/grading"
    run -0 game-grade mancala -r mancala.lua --one . -f csv
    [[ ${lines[1]} == *,63,63,ok,,no,1,2,4,8,16,32, ]]
    run -0 game-grade maze-solve -r maze-solve.lua api.lua -f csv
    [ "${lines[1]}" = api,3,3,ok,,no,1,2, ]
}

@test "promises: a handout with a budget, a check and pinned answers gives the same grades" {
    echo 'function move(g) return g:moves()[1] end
        function first(g) local pit = move(g) g:play(pit) return pit end' >mine.lua
    run -0 game-grade mancala -r "$SAMPLES/handout.lua" mine.lua -f csv
    [[ ${lines[1]} == mine,6.81,7,ok,,no,0.81,2,4, ]]
}

@test "promises: files in UTF-16, in Windows-1252 and with CR line ends are read" {
    echo 'return { tests = { { name = "plays", points = 4, opponent = "random", games = 2,
        goal = "finish" } } }' >rubric.lua
    for saved in "$SAMPLES"/encodings/*; do
        echo "$saved"
        sudoku-show -f line "$saved/sudoku.txt" | diff - <(head -n 3 "$SAMPLES/sudoku/puzzles.txt")
        [ "$(maze-solve -f length "$saved/maze.txt")" = 20 ]
        mancala-play -1 random -m 0 -f line "$saved/position.txt" |
            diff - "$SAMPLES/positions/mancala.line"
        [ "$(mancala-play -1 random -m 0 "$saved/record.txt" | field moves)" = \
            "$(field moves <"$SAMPLES/encodings/utf-8/record.txt")" ]
        mkdir -p class
        cp "$saved/player.lua" class/mullerzoe_1001_51_player.lua
        cp "$saved/player.lua" class/oneilsoren_1002_52_player.lua
        game-grade mancala -r rubric.lua class --roster "$saved/roster.csv" -f canvas >grades.csv
        grep -qx '"Müller, Zoë",1001,s1,Höhere Stufe,4' grades.csv
        grep -qx "\"O’Neil, Søren\",1002,s2,Höhere Stufe,4" grades.csv
    done
}

@test "promises: a record's notes and prints are read whole, and keep their JSON fields" {
    reversi-play -m 0 "$SAMPLES/remarks.rec" | diff - "$SAMPLES/remarks.rec"
    reversi-play -m 0 -f json "$SAMPLES/remarks.rec" | diff - "$SAMPLES/remarks.json"
    # A field that a user called `note` before there were notes is still just a field.
    [ "$(printf 'game: reversi\nnote: move 3 was bad\n' | reversi-play -m 0 -f json | jq -r .note)" = 'move 3 was bad' ]
}

@test "promises: scripts that use the Lua API and the module of 1.1.0 run" {
    for game in dots reversi mancala craps war; do
        "$game-play" --new -q -1 "$SAMPLES/1.1.0/api.lua:game=$game" -s 1 >record
        [ "$(field end <record)" = normal ]
        grep -q '^note: .*after' record
    done
    lua5.4 "$SAMPLES/1.1.0/module.lua"
}

@test "promises: rubrics with the keys of 1.1.0 give the same grades" {
    cd "$SAMPLES/1.1.0"
    score() { game-grade "$1" -r "$1.lua" "${@:2}" -f json | jq '.students[0].score'; }
    [ "$(score mancala api.lua) $(score maze-solve api.lua) $(score craps-rules api.lua)" = '7 3 3' ]
    [ "$(score program sum.sh --trust)" = 7 ]
}

@test "promises: step costs, pencil marks and an unfinished tournament are read" {
    [ "$(maze-solve -f cost "$SAMPLES"/1.1.0/costs.{block,json} | xargs)" = '35 35' ]
    [[ $(sudoku-solve -u "$SAMPLES/1.1.0/marks.txt") == 218574963567139428* ]]
    cp "$SAMPLES/1.1.0/tournament.rec" .
    game-match mancala random greedy -n 3 --resume tournament.rec
    game-match mancala random greedy -n 3 -s 2026 --records whole.rec
    cmp tournament.rec whole.rec
}
