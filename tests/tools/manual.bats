load ../common

# Each page gets an empty folder, with the shipped scripts in it as in a checkout.
run_examples() {
    local page status=0
    for page in "$@"; do
        mkdir "${page##*/}"
        (cd "${page##*/}" && ln -s "$ROOT/scripts" . && "$ROOT/tests/run-examples" "$page") || status=1
    done
    return $status
}

@test "manual: the README's examples run" {
    run_examples "$ROOT/README.md"
}

@test "manual: the examples of the tools' pages run" {
    run_examples "$ROOT"/man/*.1
}

@test "manual: the examples of the other pages run" {
    run_examples "$ROOT"/man/*.[57]
}

@test "manual: an example that fails, or prints something else, is caught" {
    printf '%s\n' '.Bd -literal' '$ echo one' two .Ed >wrong.1
    run -1 "$ROOT/tests/run-examples" wrong.1
    printf '%s\n' '.Bd -literal' '$ false' .Ed >failing.1
    run -1 "$ROOT/tests/run-examples" failing.1
}

@test "manual: every option of every tool is on its page, or on one that it refers to" {
    missing=()
    for tool in $(tools); do
        pages=("$ROOT/man/$tool.1")
        while read -r _ name section _; do
            pages+=("$ROOT/man/$name.$section")
        done < <(grep -E '^\.Xr (gamebox|[a-z]+-play)' "${pages[0]}")
        for option in $("$tool" --help | sed -n 's/^  \(-., \|    \)--\([a-z0-9-]*\).*/\2/p'); do
            grep -qE -- "(Fl|,) -$option( |$)" "${pages[@]}" "$ROOT/man/gamebox.7" ||
                missing+=("$tool --$option")
        done
    done
    printf '%s\n' "${missing[@]}"
    [ ${#missing[@]} = 0 ]
}

@test "manual: every page of ours that is referred to exists" {
    sed -n 's/^\.Xr \([a-z]*-[a-z-]*\|gamebox\) \([157]\).*/\1.\2/p' "$ROOT"/man/* | sort -u |
        grep -E '^(game|sudoku|maze|dots|reversi|mancala|craps|war)' >referred
    [ -s referred ]
    (cd "$ROOT/man" && xargs ls) <referred
}
