# Behaviour that every tool must share, whatever its input.
# shellcheck disable=SC2317 # each test's check is called through each
load ../common

# The arguments after which the tool reads a file. Fails for a tool that reads none.
reading() {
    case $1 in
    sudoku-gen) return 1 ;;
    maze-gen) echo --mask ;;
    game-grade) echo reversi "$ROOT/scripts/players/random.lua" --roster ;;
    game-match) echo --read ;;
    esac
}

# A quick command that makes the tool write something.
writing() {
    case $1 in
    sudoku-gen | maze-gen) echo "$1 -n 3" ;;
    sudoku-check) echo "sudoku-gen >puzzle; sudoku-solve puzzle | $1 puzzle" ;;
    sudoku-play | maze-play) echo "$1 --help" ;;
    maze-mask) echo "$1 --word A" ;;
    sudoku-* | maze-*) echo "${1%-*}-gen | $1" ;;
    *-play) echo "$1 --new" ;;
    *-solve) echo "$1 --new --depth 1" ;;
    game-grade) echo "$1 mancala $ROOT/scripts/players/random.lua" ;;
    game-match) echo "$1 mancala random greedy" ;;
    *) echo "mancala-play --new | $1" ;;
    esac
}

# each CHECK: runs the check on every tool, and names all those that fail it.
each() {
    local tool failures=0
    for tool in $(tools); do
        "$1" "$tool" || {
            echo "$tool: status $status: ${output:0:300}"
            failures=$((failures + 1))
        }
    done
    [ $failures = 0 ]
}

refuses() {
    local arguments
    arguments=$(reading "$1") || return 0
    # shellcheck disable=SC2086 # several arguments, or none
    run timeout 60 "$1" $arguments "$2" </dev/null
    [[ $status == 2 && $output == *"$1: $2"* ]]
}

@test "tools: each has help with examples, a version, and completion that bash accepts" {
    check() {
        run "$1" -h
        [[ $status == 0 && $output == "Usage: $1 "*"Examples:"*"$1"* ]] &&
            [[ $("$1" --version) == "$1 (Gamebox) "[0-9]* ]] &&
            [ "$(bash -c "$("$1" --completion bash); _$1 $1 --he $1; echo \${COMPREPLY[0]}" | cut -c 1-4)" = --he ]
    }
    each check
}

# offers TOOL WORD...: what bash would offer for the last word, split as bash splits a line.
offers() {
    # shellcheck disable=SC2016
    bash -c 'compopt() { files_too=files; }
        eval "$("$1" --completion bash)"
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        "_$1" "$1" "${@: -1}" "${@: -2:1}"
        echo "${COMPREPLY[*]:-$files_too}"' - "$@"
}

@test "tools: bash completes an option's choices, and file names only where a file fits" {
    [ "$(offers sudoku-gen -d e)" = "easy expert" ]
    [ "$(offers sudoku-gen --difficulty = h)" = hard ]
    [ "$(offers sudoku-gen --count '')" = "" ]
    [ "$(offers sudoku-gen -o '')" = files ]
    [ "$(offers dots-play -1 my)" = files ]
    [ "$(offers sudoku-solve -u '')" = files ]
}

@test "tools: bash completes the names of games and players" {
    touch bold.lua
    [ "$(offers game-grade ma)" = "mancala maze-solve maze-gen mancala-rules" ]
    [ "$(offers game-grade mancala '')" = files ]
    [ "$(offers game-match '')" = "dots reversi mancala war" ]
    [ "$(offers game-report --game su)" = sudoku ]
    [ "$(offers game-show -g re)" = reversi ]
    [ "$(offers dots-play -2 b)" = "bold.lua beginner" ]
    [ "$(offers sudoku-gen '')" = "" ]
}

@test "tools: completion for zsh has valid syntax" {
    need_program zsh
    check() { "$1" --completion zsh | zsh -n; }
    each check
}

@test "tools: an unknown option is bad usage" {
    check() {
        run "$1" --no-such-option </dev/null
        [[ $status == 2 && $output == "$1: --no-such-option "* ]]
    }
    each check
}

@test "tools: numbers that are negative, huge or not numbers are refused, by the option's name" {
    check() {
        local option value
        for option in $("$1" --help | grep -oE -- '--[a-z-]+ (N|MB|SEED|SECONDS|SIZE|SHARE|PIXELS)\b' | cut -d ' ' -f 1); do
            for value in -1 99999999999999999999999 nan ''; do
                status=0
                output=$("$1" "$option=$value" 2>&1 </dev/null) || status=$?
                [[ $status == 2 && $output == "$1: $option"* ]] || return
            done
        done
    }
    each check
}

@test "tools: an empty input ends at once, without a crash" {
    check() {
        local arguments
        arguments=$(reading "$1") || return 0
        : >empty
        # shellcheck disable=SC2086
        run timeout 60 "$1" $arguments empty </dev/null
        [[ $status == 0 || ($status == 2 && $output == "$1: "*) ]]
    }
    each check
}

@test "tools: a binary file, a folder and a missing file are refused by name" {
    gzip <"$ROOT/Makefile" >binary
    mkdir folder
    check() { refuses "$1" binary && refuses "$1" folder && refuses "$1" missing; }
    each check
}

@test "tools: a gigabyte line is refused before it has all been read" {
    mkfifo long
    check() {
        [ "$1" != sudoku-gen ] || return 0
        { head -c 1G /dev/zero | tr '\0' 1 >long; echo $? >writer; } 3>&- &
        refuses "$1" long
        local refused=$?
        : <>long # frees the writer if the tool never opened it
        wait
        [[ $refused == 0 && $(cat writer) != 0 ]]
    }
    each check
}

@test "tools: a full disk is an error" {
    check() {
        run bash -c "$(writing "$1") >/dev/full" </dev/null
        [[ $status == 2 && $output == *"$1: stdout: cannot write: No space left on device"* ]]
    }
    each check
}

@test "tools: a closed pipe ends each tool quietly" {
    mkfifo pipe
    check() {
        run bash -c "exec 5<>pipe 6>pipe 5<&-; $(writing "$1") >&6" </dev/null
        [[ $status == 141 && -z $output ]]
    }
    each check
}

@test "tools: -o refuses an extension that the tool cannot honour" {
    mancala-play --new -o game.log
    run -2 game-report game.log -o table.xlsx
    [ "$output" = "game-report: table.xlsx: this tool cannot write that kind of file; it writes table, csv, json or html" ]
    run -2 game-show game.log -o board.JPG
    [ ! -e table.xlsx ]
}

@test "tools: -o keeps the old file after an error, and leaves no temporary file" {
    mkdir out
    echo precious >out/file
    run -2 sudoku-solve -o out/file missing
    run -2 prlimit --fsize=100 maze-gen -o out/file 50
    echo "not a position 1/2" >out/input
    run -2 mancala-play -o out/input out/input
    [ "$(cat out/file out/input)" = $'precious\nnot a position 1/2' ]
    [ "$(find out -type f | wc -l)" = 2 ]
}

@test "tools: a Chinese initial keeps a Dots board aligned in any locale" {
    dots-play --new -z 3x2 -s 1 -1 random -2 random | sed 's/^player1:.*/player1: 小明/' >record
    for locale in C C.UTF-8; do
        LC_ALL=$locale game-show -f unicode record | grep -Fx '    │小 │ R │' # three columns a box
    done
}
