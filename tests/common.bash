# shellcheck shell=bash
# Loaded by every Bats file. Each test runs in an empty folder, with the built tools on PATH.
bats_require_minimum_version 1.5.0

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BUILD=${GAMEBOX_BUILD:-$ROOT/build}
DATA=${GAMEBOX_DATA:-$ROOT/../shared/data}
export ROOT BUILD DATA PATH="$BUILD/bin:$PATH" LC_ALL=C.UTF-8

[[ $OSTYPE == linux* ]] || export GAMEBOX_SANDBOX=portable # which silences its warning there
export LUA_CPATH="$BUILD/lib/lua/5.4/?.so;;"
export LSAN_OPTIONS=suppressions=$ROOT/tests/leaks.txt:print_suppressions=0

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    export XDG_DATA_HOME=$PWD/.data XDG_CONFIG_HOME=$PWD/.config XDG_STATE_HOME=$PWD/.state
}

need_data() {
    [ -d "$DATA" ] || skip "the public test data is absent: set GAMEBOX_DATA to its folder"
}

need_program() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

need_linux() {
    [[ $OSTYPE == linux* ]] || skip "it needs Linux"
}

need_module() {
    if grep -qa '__[at]san_init' "$BUILD/lib/lua/5.4/gamebox.so"; then
        skip "plain Lua cannot load a module that was built for a sanitizer"
    fi
}

# Runs the C tests in tests/unit/NAME.c.
unit() {
    "$BUILD/tests/unit/$1"
}

# The values of one key in the `key: value` lines on stdin.
field() {
    sed -n "s/^$1: //p"
}

# near VALUE EXPECTED TOLERANCE
near() {
    awk -v value="$1" -v expected="$2" -v tolerance="$3" \
        'BEGIN { exit !(value != "" && value >= expected - tolerance && value <= expected + tolerance) }'
}

tools() {
    basename -s .c "$ROOT"/cmd/*.c | grep -v '^gamebox-'
}

# Copies the source and what is built from it to ./tree, where make then has little to do.
copy_tree() {
    mkdir -p tree/build
    cp -a "$ROOT"/{Makefile,README.md,cmd,lib,man,scripts,tests} tree
    cp -a "$BUILD"/{objects,libgamebox.a} tree/build
}
