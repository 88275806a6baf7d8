# shellcheck shell=bash
# Drives the tools through a real terminal: each test has a tmux server of its own.

terminal() {
    tmux -u -f /dev/null -S "$BATS_TEST_TMPDIR/tmux" "$@"
}

teardown() {
    terminal kill-server 2>/dev/null || true
}

# Runs a command line at 80x24. Its status, and the terminal's modes before and after, are kept.
start() {
    need_program tmux
    rm -f status
    cat >session <<END
trap : INT
stty -g >modes-before
$1
code=\$?
stty -g >modes-after
echo \$code >status
exec cat
END
    terminal kill-pane -t "${PANE:-none}" 2>/dev/null || true
    PANE=$(USER=Ann terminal set -g default-terminal screen-256color \; set -s exit-empty off \; \
        new-session -d -P -x 80 -y 24 "bash session")
}

screen() {
    terminal capture-pane -t "$PANE" -p
}

coloured_screen() {
    terminal capture-pane -t "$PANE" -p -e
}

press() {
    terminal send-keys -t "$PANE" "$@"
}

# Escape must be sent alone, or it is read as the start of another key.
escape() {
    press Escape
    see "$1"
}

# Column and row count from 1. The terminal's type decides how a click is sent.
click() {
    if infocmp -1 screen-256color | grep -q 'kmous=.E\[<'; then
        press -l "$(printf '\e[<0;%d;%dM\e[<0;%d;%dm' "$1" "$2" "$1" "$2")"
    else
        local place
        place=$(printf '%x %x' $(($1 + 32)) $(($2 + 32)))
        # shellcheck disable=SC2086
        press -H 1b 5b 4d 20 $place 1b 5b 4d 23 $place
    fi
}

# Prints the column and row of the first occurrence of the text.
place_of() {
    local row=0 line
    while IFS= read -r line; do
        row=$((row + 1))
        if [[ $line == *"$1"* ]]; then
            line=${line%%"$1"*}
            echo "$((${#line} + 1)) $row"
            return
        fi
    done < <(screen)
    return 1
}

click_on() {
    local column row
    see "$1"
    read -r column row < <(place_of "$1")
    click "$column" "$row"
}

eventually() {
    local deadline=$((SECONDS + 30))
    until "$@"; do
        if ((SECONDS > deadline)); then
            echo "never true: $*"
            screen
            return 1
        fi
        sleep 0.03
    done
}

# Each takes an extended regular expression.
shows() {
    [[ $(screen) =~ $1 ]]
}

lacks() {
    ! shows "$1"
}

see() {
    eventually shows "$1"
}

# Waits for the tool to end with that status, and checks that the terminal is restored.
ends_with() {
    eventually test -s status
    [ "$(cat status)" = "$1" ]
    cmp modes-before modes-after
    [ "$(terminal display -t "$PANE" -p '#{alternate_on}#{cursor_flag}#{mouse_any_flag}')" = 010 ]
}

# Presses the keys repeatedly until the screen matches the pattern.
press_until() {
    local deadline=$((SECONDS + 60)) goal=$1
    shift
    until shows "$goal"; do
        ((SECONDS < deadline)) || { screen && return 1; }
        press "$@"
    done
}

history_file() {
    cat "$XDG_DATA_HOME/gamebox/history.rec"
}

saved_games() {
    cat "$XDG_DATA_HOME"/gamebox/saved/*/*.rec 2>/dev/null
}

has_saved() {
    saved_games | grep -q "$1"
}
