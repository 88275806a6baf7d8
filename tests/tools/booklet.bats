#!/usr/bin/env bats
# Booklets of puzzles, and how the -show tools fill a page.
load ../common

pages() {
    pdfinfo "$1" | field Pages | tr -d ' '
}

page_text() {
    pdftotext -f "$2" -l "$2" -layout "$1" - | tr -d '\f' | grep . | tr -s ' ' | sed 's/^ //'
}

# The percentage of page 1 that has ink in it, counted in half-inch squares.
coverage() {
    pdftoppm -f 1 -l 1 -r 48 -gray "$1" | tail -n +2 | {
        read -r width _ && read -r _ && od -An -v -tu1 -w"$width"
    } | awk '{ for (i = 1; i <= NF; i++) { block = int(NR / 24) " " int(i / 24)
                   all[block] = 1; if ($i < 240) inked[block] = 1 } }
             END { for (b in all) n++; for (b in inked) k++; print int(100 * k / n) }'
}

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    { sudoku-gen -s 1 -n 6 -d easy && sudoku-gen -s 2 -d hard; } >sudoku.txt
    maze-gen -s 1 -n 5 12 >mazes.txt
}

@test "booklet: puzzles are numbered through the files, and one key follows them" {
    need_program pdftotext
    game-show --answers --name-line -o book.pdf "$BATS_FILE_TMPDIR"/{sudoku,mazes}.txt
    [ "$(pages book.pdf)" = 5 ]
    for page in 1 2 3 4 5; do [ "$(page_text book.pdf $page | tail -n 1)" = $page ]; done
    [[ $(page_text book.pdf 1) == 'Name: Date:'*'Sudoku 1 (easy)'*'Sudoku 6 (easy)'* ]]
    [[ $(page_text book.pdf 2) == *'Sudoku 7 (hard)'* ]]
    [[ $(page_text book.pdf 3) == *'Maze 8 (12×12)'*'Maze 11'* ]]
    [[ $(page_text book.pdf 5) == Answers*'Sudoku 1 (easy)'*'Maze 12'* ]]
    [[ $(page_text book.pdf 5) != *Name* ]]
    cat "$BATS_FILE_TMPDIR"/{sudoku,mazes}.txt | game-show --answers --name-line -f pdf | cmp - book.pdf
}

@test "booklet: the key holds the right digits, and may have a file of its own" {
    need_program pdftotext
    sudoku-gen -s 3 >puzzle
    for tool in game-show sudoku-show; do
        $tool puzzle -o book.pdf --key key.pdf
        [ "$(pages book.pdf) $(pages key.pdf)" = '1 1' ]
        [ "$(page_text key.pdf 1 | sed -n 3,11p | tr -d ' \n')" = "$(sudoku-solve puzzle)" ]
    done
    maze-gen -s 1 -n 30 10 | maze-show -o book.pdf --key key.pdf
    [ "$(pages book.pdf) $(pages key.pdf)" = '8 2' ]
    run -2 sudoku-show puzzle --key key.pdf
    run -2 game-show puzzle --answers
}

@test "booklet: any size and shape is printed, in any order, and large boards get more room" {
    need_program pdftotext
    { maze-gen -s 1 --shape hex 6 && echo && sudoku-gen -s 1 -z 4 && maze-gen -s 1 -n 2 70 &&
        echo && sudoku-gen -s 1 | sudoku-show -f grid && echo && maze-gen -s 1 4x4x3; } >puzzles
    game-show --answers -o book.pdf puzzles
    [ "$(pdftotext -l 6 book.pdf - | grep -Eo '(Maze|Sudoku) [0-9]' | paste -s -d ,)" = \
        'Maze 1,Sudoku 2,Maze 3,Maze 4,Sudoku 5,Maze 6' ]
}

@test "booklet: a puzzle without one answer is printed, and reported" {
    { sudoku-gen -s 1 && printf '%081d\n' 1; } >puzzles
    run -1 game-show --answers -o book.pdf puzzles
    [[ $output == "game-show: puzzles:2: "* ]]
    [ -s book.pdf ]
}

@test "paper: boards fill their pages, on A4 and Letter" {
    need_program pdftoppm
    for paper in a4 letter; do
        for options in '-n 4' '' '10x10x3' '8x8x6' '-n 6 10'; do
            for tool in maze-show game-show; do
                # shellcheck disable=SC2086
                maze-gen -s 1 $options | $tool --paper $paper -o page.pdf
                [ "$(coverage page.pdf)" -ge 35 ] # three square levels can cover little more
            done
        done
    done
    maze-gen -s 1 | maze-show --portrait -o page.pdf
    [[ $(pdfinfo page.pdf) == *'595.28 x 841.89'* ]]
}

@test "booklet: no maze is taken for comments among Sudoku" {
    for gap in '' $'\n'; do
        for format in line grid csv; do
            for side in 4 9; do
                { sudoku-gen -s 1 -z $side | sudoku-show -f $format && printf %s "$gap" &&
                    maze-gen -s 1 3 && echo && sudoku-gen -s 2; } | game-show -f line >positions
                [ "$(wc -l <positions)" = 3 ]
            done
        done
    done
}

@test "booklet: no maze is lost among Sudoku, with or without blank lines" {
    for style in line grid unicode; do
        sudoku-gen -s 1 -f $style >sudoku
        for format in block lines cs50 pacman json; do
            maze-gen -s 1 -f $format 4x3 >maze
            game-show -f line sudoku maze sudoku maze >expected
            [ "$(wc -l <expected)" -eq 4 ]
            cat sudoku maze sudoku maze | game-show -f line | cmp - expected
            for file in sudoku maze sudoku maze; do cat $file - <<<''; done | game-show -f line | cmp - expected
        done
    done
}

@test "booklet: a damaged maze among Sudoku is reported, and a banner is a comment" {
    { sudoku-gen -s 1 && printf '%s\n' '' '#####' 'S   #' '#####' '' && sudoku-gen -s 2; } >puzzles
    for tool in 'game-show -f line' sudoku-solve; do
        # shellcheck disable=SC2086
        run -2 $tool puzzles
        [[ $output == *"puzzles:5: this is part of a drawing"* ]]
    done
    run -2 game-show < <(maze-gen -s 1 -f edges 4x3 && sudoku-gen -s 1 -f grid)
    { printf '%s\n' '#########' '# SEEDS #' '#########' && sudoku-gen -s 1; } | sudoku-solve
}
