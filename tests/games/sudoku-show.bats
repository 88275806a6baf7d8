#!/usr/bin/env bats
load ../common

SMALL=.2..1...4.3....4

@test "sudoku-show: the scene's digits, marks and spots at every size" {
    unit sudoku_scene
}

@test "sudoku-show: the text formats" {
    run -0 sudoku-show <<<"$SMALL"
    [ "$output" = $'. 2 | . .\n1 . | . .\n----+----\n4 . | 3 .\n. . | . 4' ]
    run -0 sudoku-show -f unicode <<<"$SMALL"
    [ "${lines[*]:0:4}" = "┌─────┬─────┐ │ · 2 │ · · │ │ 1 · │ · · │ ├─────┼─────┤" ]
    run -0 sudoku-show -f csv <<<"$SMALL"
    [ "$output" = $',2,,\n1,,,\n4,,3,\n,,,4' ]
    run -0 sudoku-show -f json <<<"$SMALL"
    [ "$output" = '{"size":4,"puzzle":"'$SMALL'","rows":[[0,2,0,0],[1,0,0,0],[4,0,3,0],[0,0,0,4]]}' ]
}

@test "sudoku-show: every text format reads back, at every size, full, sparse and empty" {
    for side in 4 6 9 12 16 25; do
        blank=$(printf "%$((side * side))s" | tr ' ' .)
        full=$(sudoku-solve <<<"$blank")
        printf '%s\n' "$full" "${full//[1-3A-F]/.}" >puzzles
        # With so few digits, sixteen rows could be sixteen 4x4 puzzles: so these need -z.
        printf '%s\n' "$blank" "1${blank:1}" "${blank:1}1" "${full//[2-9A-P]/.}" >sparse
        for format in line grid unicode csv json; do
            sudoku-show -f "$format" puzzles | sudoku-show -f line | cmp - puzzles
            sudoku-show -f "$format" sparse | sudoku-show -z "$side" -f line | cmp - sparse
        done
    done
}

@test "sudoku-show: a 16x16 grid that uses 0 to F keeps its symbols" {
    sudoku-gen -s 1 -z 16 -d easy | tr 1-9A-G 0-9A-F >puzzle
    for format in grid unicode csv json; do
        sudoku-show -f "$format" puzzle | sudoku-show -f line | cmp - puzzle
    done
}

@test "sudoku-show: --canonical against brute force and random disguises" {
    unit sudoku_canonical
}

@test "sudoku-show: --canonical lets sort -u remove disguised copies" {
    sudoku-gen -s 1 -n 20 >puzzles
    rev puzzles | tr 1-9 2-91 >disguised
    [ "$(sudoku-show --canonical puzzles disguised | sort -u | grep -cE '^[.1-9]{81}$')" -eq 20 ]
    [ "$(printf '7%080d\n' 0 | sudoku-show --canonical)" = "$(printf '%080d1' 0 | tr 0 .)" ]
    run -2 sudoku-show --canonical <<<"$SMALL"
    [ "$output" = "sudoku-show: stdin:1: the puzzle is 4x4, but --canonical needs 9x9" ]
}

@test "sudoku-show: text with a title and answers" {
    run -0 sudoku-show -f line --title $'Friday\n\e[2J' --answers <<<"$SMALL"
    [ "${lines[*]}" = '# Friday\x0a\x1b[2J '"$SMALL 3241142341322314" ]
    run -2 sudoku-show -f csv --title Friday <<<"$SMALL"
    run -2 sudoku-show -f grid --marks <<<"$SMALL"
}

@test "sudoku-show: a sheet has its title, captions and pages, then the key" {
    need_program pdftotext
    sudoku-gen -s 1 -n 5 -d hard |
        sudoku-show --title 'Year 5 <b>&' --caption level --per-page 4 --answers -o sheet.pdf
    pdftotext sheet.pdf text
    [ "$(tr -cd '\f' <text | wc -c)" -eq 3 ]
    grep -q 'Year 5 <b>&' text
    [ "$(grep -c 'Puzzle 5 (hard)' text)" -eq 2 ]
}

@test "sudoku-show: the extension selects the picture format, and the same puzzles give the same bytes" {
    echo "$SMALL" >puzzle
    for format in svg png pdf; do
        sudoku-show -o "plain.$format" puzzle
        sudoku-show -f "$format" puzzle | cmp - "plain.$format"
        sudoku-show --marks -o "marked.$format" puzzle
        run -1 cmp "plain.$format" "marked.$format"
    done
    grep -q '<svg' plain.svg
    [ "$(head -c 4 plain.png | tail -c 3)$(head -c 4 plain.pdf)" = 'PNG%PDF' ]
}

@test "sudoku-show: a bad puzzle is reported, and the rest are shown" {
    run -2 --separate-stderr sudoku-show -f line <<<"$(sudoku-gen -s 1 | cut -c 2-)"$'\n'"$SMALL"
    [ "$output" = "$SMALL" ]
    run -1 sudoku-show --answers -o sheet.svg <<<"1..............."
    [[ $output == "sudoku-show: "*":1: more than one solution" ]]
    [ -s sheet.svg ]
    run -2 sudoku-show -o empty.pdf </dev/null
    [ ! -e empty.pdf ]
    run -2 sudoku-show -o /dev/full <<<"$SMALL"
}

@test "sudoku tools: text is not written under the name of a picture or a document" {
    sudoku-gen -s 1 >puzzle
    for tool in sudoku-solve sudoku-rate 'sudoku-check puzzle'; do
        # shellcheck disable=SC2086
        run -2 $tool puzzle -o key.pdf
        [[ $output == *"sudoku-show -o key.pdf"* && ! -e key.pdf ]]
    done
    for name in sheet.jpg sheet.XLSX; do
        run -2 sudoku-show puzzle -o "$name"
        [[ $output == *"$name: this tool cannot write that kind of file"* && ! -e $name ]]
    done
}

@test "sudoku-show: a bad entry keeps its number on the sheet" {
    need_program pdftotext
    sudoku-gen -s 1 -n 3 | sed '2s/.//' >puzzles
    run -2 sudoku-show puzzles -o sheet.pdf
    [ "$(pdftotext sheet.pdf - | grep -o 'Puzzle [0-9]' | sort | xargs)" = "Puzzle 1 Puzzle 3" ]
}
