#!/usr/bin/env bats
# The formats of a Sudoku. Each is read by `sudoku-solve`, and must give the known solution.
load ../common

PUZZLE=53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
SOLUTION=534678912672195348198342567859761423426853791713924856961537284287419635345286179
# Its first and last rows are blank.
HOLLOW=.........6721953481983425678597614234268537917139248569615372842874196353452861..
TINY=1.3..4.2.1.34.2.

rows() { fold -w "${2:-9}" <<<"$1"; }
separated() { sed "s/./&$1/g; s/$1\$//"; }

# reads_as LINE...: the grids on stdin solve to these lines.
reads_as() {
    diff <(sudoku-solve 2>&1) <(printf '%s\n' "$@")
}

# A full grid of that side and box width, each row a shift of the first.
full_grid() {
    awk -v side="$1" -v width="$2" -v symbols="${3:-123456789ABCDEFGHIJKLMNOP}" 'BEGIN {
        for (row = 0; row < side; row++)
            for (column = 0; column < side; column++)
                printf "%s", substr(symbols, (row * width + int(row * width / side) + column) % side + 1, 1)
        print ""
    }'
}

@test "sudoku formats: every symbol for a blank, on one line and on nine" {
    for blank in . 0 _ '*' - x X; do
        reads_as "$SOLUTION" <<<"${PUZZLE//./"$blank"}"
        rows "${PUZZLE//./"$blank"}" | reads_as "$SOLUTION"
        rows "${PUZZLE//./"$blank"}" | separated ' ' | reads_as "$SOLUTION"
    done
}

@test "sudoku formats: cells separated by tabs, commas, semicolons or bars, with blanks left empty" {
    for separator in ',' ';' $'\t'; do
        rows "$PUZZLE" | separated "$separator" | tr -d . | reads_as "$SOLUTION"
        rows "$PUZZLE" | separated "$separator" | tr -d . | sed "s/\$/$separator/" | reads_as "$SOLUTION"
        rows "$HOLLOW" | separated "$separator" | tr -d . | reads_as "$SOLUTION"
        separated "$separator" <<<"$PUZZLE" | tr -d . | reads_as "$SOLUTION"
    done
    rows "$PUZZLE" | sed 's/./"&",/g; s/,$//' | tr -d . | reads_as "$SOLUTION"
    rows "$PUZZLE" | sed 's/./| & /g; s/$/|\n+---+---+---+/' | tr . ' ' | reads_as "$SOLUTION"
    rows "${PUZZLE//./0}" | separated ', ' | sed 's/.*/    [&],/; 1i grid = [' | reads_as "$SOLUTION"
}

@test "sudoku formats: a line of dashes is a border, unless dashes are the blanks" {
    rows "$PUZZLE" | sed '0~3a ---------' | sed '1i ---------' | reads_as "$SOLUTION"
    rows "$SOLUTION" | sed '3a ---------' | reads_as "$SOLUTION"
    rows "${HOLLOW//./-}" | reads_as "$SOLUTION"
    rows "${HOLLOW//./-}" | sed -E 's/(...)(...)/\1|\2|/; 3a ---+---+---' | reads_as "$SOLUTION"
}

@test "sudoku formats: titles, numbers, comments and empty lines may separate puzzles" {
    {
        echo 49151
        echo "$PUZZLE"
        for title in 'Grid 01' 'Game 2' DIABOLICAL 'MEDIUM GAME 2' Fiendish 7 12. 2026-12-25 '# 123456789' \
            '=== 4 ===' '------ Game 1 ------' ''; do
            echo "$title"
            rows "$PUZZLE"
            echo
        done
        rows "$PUZZLE" | sed G
        rows "$PUZZLE" | sed 0~3G
        rows "$PUZZLE$PUZZLE$PUZZLE"
    } >puzzles
    run -0 sudoku-solve puzzles
    [ "$(uniq -c <<<"$output" | xargs)" = "18 $SOLUTION" ]
}

@test "sudoku formats: a spreadsheet's title row, empty rows and margins" {
    rows "$PUZZLE" | separated , | tr -d . >grid
    { echo 'Monday,,,,,,,,' && cat grid && echo ,,,,,,,, && cat grid && echo ,,,,,,,,; } |
        reads_as "$SOLUTION" "$SOLUTION"
    rows "${PUZZLE//./0}" | separated , | sed 's/.*/,&,,/' | reads_as "$SOLUTION"
    sed 's/[1-9]/&.0/g' grid | reads_as "$SOLUTION"
    sed 's/5/５/g' grid | reads_as "$SOLUTION"
    sed 's/,,/,0,/' grid | reads_as "$SOLUTION"
}

@test "sudoku formats: a grid with empty blanks may be anywhere in a spreadsheet" {
    for margins in ',&' '&,,' ',&,' ',,&,'; do
        for puzzle in "$PUZZLE" "$HOLLOW"; do
            rows "${puzzle//6/.}" | separated , | tr -d . >grid
            sed "s/.*/$margins/" grid | sudoku-show -f line | cmp - <(echo "${puzzle//6/.}")
        done
    done
    { echo 'Monday,,,,,,,,,' && echo ,,,,,,,,, && rows "$PUZZLE" | separated , | tr -d . | sed 's/^/,/'; } |
        reads_as "$SOLUTION"
}

@test "sudoku formats: rows and columns may have labels" {
    { echo ,0,1,2,3,4,5,6,7,8 && rows "$PUZZLE" | separated , | tr -d . | paste -d , <(seq 0 8) -; } >table
    cat table table | reads_as "$SOLUTION" "$SOLUTION"
    rows "$PUZZLE" | separated ' ' | paste -d '|' <(rows ABCDEFGHI 1) - >lettered
    reads_as "$SOLUTION" <lettered
    sed '1i 1 2 3 4 5 6 7 8 9' lettered | reads_as "$SOLUTION"
    for puzzle in "$PUZZLE" ....1.3......24.; do
        [ "$(game-show -f unicode <<<"$puzzle" | sudoku-show -f line)" = "$puzzle" ]
    done
}

@test "sudoku formats: indented JSON has a line for each cell" {
    printf '%s\n' "$PUZZLE" "$TINY" "$(full_grid 16 4)" >puzzles
    sudoku-show -f json puzzles >ours.json
    for layout in . .rows '{board: .rows}' '{rows}' '.rows | flatten' '.rows | map(map(tostring))' \
        '.rows | map(map(if . == 0 then null else . end))'; do
        jq "$layout" ours.json | sudoku-show -f line | diff - puzzles
    done
}

@test "sudoku formats: a spreadsheet's error is not a comment" {
    rows "$PUZZLE" | separated , | tr -d . | sed '3s|.*|#N/A,,,,,,,6,|' >grid
    run -2 sudoku-show grid
    [ "$output" = "sudoku-show: grid:3: r3c1 holds something that is neither a digit nor a blank" ]
    printf '%s\n' "$PUZZLE" "$TINY" >puzzles
    run -2 sudoku-check puzzles < <(printf '%s\n' '#REF!' 1234341221434321)
    [[ $output == *"stdin:1: a spreadsheet's error"*"1 of 2 right" ]]
}

@test "sudoku formats: a stray empty line may be anywhere in a grid" {
    for row in 1 2 3 4 5 6 7 8; do
        rows "$PUZZLE" | separated , | tr -d . | sed "${row}G" >grid
        { cat grid && echo && sed 's/^$/  /' grid; } | reads_as "$SOLUTION" "$SOLUTION"
        { cat grid && grep . grid; } | reads_as "$SOLUTION" "$SOLUTION"
    done
    { printf '%s\n' ,,,,,,,, ,,,,,,,, '' && rows "$PUZZLE" | separated , | tr -d .; } | reads_as "$SOLUTION"
    full=$(full_grid 16 4)
    { printf '%s\n' "$TINY" "$TINY" '' && rows "$full" 16; } |
        reads_as 1234341221434321 1234341221434321 "$full"
}

@test "sudoku formats: as pasted from a word processor, an address bar or a program" {
    printf '%s\n' 2026-12-25 'Week 3' "${PUZZLE//.../…}" | reads_as "$SOLUTION"
    reads_as "$SOLUTION" <<<"https://sudoku.example/play?board=${PUZZLE//./0}&level=2"
    rows "${PUZZLE//./0}" | separated ', ' | sed 's/.*/[&],/; 1s/^/board = [/; $s/,$/]/' >code
    reads_as "$SOLUTION" <code
    echo "{\"board\": $(cut -d = -f 2 code | xargs), \"level\": 2}" | reads_as "$SOLUTION"
}

@test "sudoku formats: a nearly empty 16x16 grid with borders or fields needs no -z" {
    for start in . 1.2 1.1; do
        puzzle=$start$(printf "%0$((256 - ${#start}))d" 0 | tr 0 .)
        for form in grid unicode csv; do
            [ "$(sudoku-show -f "$form" <<<"$puzzle" | sudoku-show -f line)" = "$puzzle" ]
        done
    done
    [ "$(yes "$TINY" | head -16 | separated , | sudoku-solve | uniq -c | xargs)" = "16 1234341221434321" ]
}

@test "sudoku formats: other columns are ignored, on either side" {
    printf '%s\n' "$PUZZLE	1.2" "7,$PUZZLE,easy" "Puzzle #3: $PUZZLE" "$(printf '%064d' 7) $PUZZLE" \
        "0123456789abcdef0123456789012345 $PUZZLE" \
        "\"$PUZZLE\";\"$SOLUTION\"" "{\"puzzle\":\"$PUZZLE\"}" "$(rows "$PUZZLE" | paste -sd /)" >puzzles
    run -0 sudoku-solve puzzles
    [ "$(uniq -c <<<"$output" | xargs)" = "8 $SOLUTION" ]
}

@test "sudoku formats: files as editors save them" {
    rows "$PUZZLE" | separated ' ' >grid
    sed 's/$/\r/; 1s/^/\xEF\xBB\xBF/' grid | reads_as "$SOLUTION"
    iconv -t UTF-16 grid | reads_as "$SOLUTION"
    sed 's/ /\xC2\xA0/g' grid | reads_as "$SOLUTION"
    tr '\n' '\r' <grid | reads_as "$SOLUTION"
    printf %s "$PUZZLE" | reads_as "$SOLUTION"
    { echo '[Puzzle]' && cat grid && echo '[State]' && rows "$SOLUTION"; } | reads_as "$SOLUTION"
}

@test "sudoku formats: every size, on one line, in rows, in lower case and in numbers" {
    for shape in '4 2' '6 3' '12 4' '16 4' '25 5'; do
        side=${shape% *}
        full=$(full_grid "$side" "${shape#* }")
        puzzle=$(sed -E 's/(......)./\1./g' <<<"$full")
        reads_as "$full" <<<"$puzzle"
        rows "$puzzle" "$side" | reads_as "$full"
        rows "${puzzle,,}" "$side" | separated ' ' | reads_as "$full"
        rows "$puzzle" "$side" | separated ' ' |
            awk '{ for (i = 1; i <= NF; i++) $i = index("123456789ABCDEFGHIJKLMNOP", $i) } 1' |
            reads_as "$full"
    done
}

@test "sudoku formats: 0 is a digit in a 16x16 grid that uses 0 to F, and otherwise a blank" {
    full=$(full_grid 16 4 0123456789ABCDEF)
    sed -E 's/(....)./\1./g' <<<"$full" | reads_as "$full"
    reads_as "$full" <<<"$full"
    full=$(full_grid 16 4)
    sed -E 's/(....)./\10/g' <<<"$full" | reads_as "$full"
}

@test "sudoku formats: sixteen lines of sixteen are disambiguated, or both readings are named" {
    yes "$TINY" | head -16 >tiny
    [ "$(sudoku-solve tiny | uniq -c | xargs)" = "16 1234341221434321" ]
    yes ................ | head -16 >either
    run -2 sudoku-solve either
    [[ $output == *"either:1: "*"one 16x16 grid or sixteen 4x4"*"-z"* ]]
    [ "$(sed '9s/./G/' either | sudoku-solve | wc -lL | xargs)" = "1 256" ]
    [ "$(sed 1p either | sudoku-solve | wc -lL | xargs)" = "17 16" ]
    [ "$(sudoku-solve -z 4 either | wc -lL | xargs)" = "16 16" ]
    [ "$(sudoku-solve -z 16 either | wc -lL | xargs)" = "1 256" ]
    full=$(full_grid 16 4)
    rows "................${full:16}" 16 | reads_as "$full"
    rows "................${full:16}" 16 | sed 's/.*/|&|/' | reads_as "$full"
    rows "................${full:16}" 16 | paste -sd ' ' | reads_as "$full"
}

OTHER=..64.....2..6..1..9.4..5......34..9.4......17..8...4...37.89......21..39........1
OTHER_SOLUTION=716423958253698174984175263521347896469852317378961425137589642845216739692734581

@test "sudoku formats: a line may hold a list of puzzles, in any of the forms of JSON" {
    printf '%s\n' "$PUZZLE" "$OTHER" "$OTHER" "$TINY" "$PUZZLE" "$OTHER_SOLUTION" >puzzles
    sudoku-show -f json puzzles >ours.json
    for layout in . 'map(.puzzle)' 'map(.rows)' '{puzzles: map(.puzzle)}' 'map({id: 7, board: .rows})' \
        'map(.rows | map(map(if . == 0 then null else . end)))' 'map([.puzzle])'; do
        for style in -c --tab; do
            jq -s "$style" "$layout" ours.json >list
            sudoku-show -f line list | diff - puzzles
            game-show -g sudoku -f line list | diff - puzzles
        done
    done
    reads_as "$SOLUTION" "$OTHER_SOLUTION" <<<"$PUZZLE $OTHER"
    reads_as "$SOLUTION" "$OTHER_SOLUTION" <<<"$PUZZLE,$SOLUTION,$OTHER,$OTHER_SOLUTION"
    reads_as "$SOLUTION" "$OTHER_SOLUTION" <<<"[['$PUZZLE', '$SOLUTION'], ['$OTHER', '$OTHER_SOLUTION']]"
    reads_as "$SOLUTION" <<<"$PUZZLE,${SOLUTION::9}${PUZZLE:9}" # a player's progress
    run -2 --separate-stderr sudoku-solve <<<"[\"${PUZZLE:1}\", \"53..7\", \"$OTHER\"]"
    [ "$(cut -f 1 <<<"$output" | xargs)" = "? ? $OTHER_SOLUTION" ]
}

@test "sudoku formats: ? and None are blanks, and rows may have notes or labels" {
    reads_as "$SOLUTION" <<<"${PUZZLE//./?}"
    rows "${PUZZLE//./?}" | separated $'\t' | reads_as "$SOLUTION"
    rows "$PUZZLE" | separated ', ' | sed 's/\./None/g; s/.*/[&],/' | reads_as "$SOLUTION"
    for note in '  ED=7.2/1.2/1.2' ' 26 clues' ' (hard)' ',easy' '  # r9'; do
        for lines in '$' 1 '1,$'; do
            rows "$PUZZLE" | sed "${lines}s|\$|$note|" | reads_as "$SOLUTION"
            rows "${PUZZLE//./0}" | separated ' ' | sed "${lines}s|\$|$note|" | reads_as "$SOLUTION"
        done
    done
    rows "$PUZZLE" | separated ' ' | awk '{ print "Row " NR ": " $0 }' | reads_as "$SOLUTION"
    rows "$PUZZLE" | separated , | tr -d . | sed 's/.*/"&"/' | reads_as "$SOLUTION"
    printf '%s\n' 'Судоку номер 1' '2026-12-25 13:40:59 generated' 'Seed: 123456789' "$PUZZLE" | reads_as "$SOLUTION"
}

@test "sudoku formats: a grid that could start at either of two rows is refused" {
    run -2 sudoku-show < <(printf '%s\n' ,,, 1,,, ,,2, ,3,, ,,,)
    [[ $output == *"stdin:1: this could be a grid, or a grid in other cells: write the blanks as 0" ]]
}

# Two solutions, which differ in r1c6, r1c7, r2c6 and r2c7.
TWOFOLD=21857..6356713..28943826517851497236432681759679253841325918674196742385784365192

@test "sudoku formats: pencil marks in all three forms decide between solutions" {
    for digit in 4 9; do
        other=$((13 - digit))
        solution=21857$digit${other}6356713$other${digit}28${TWOFOLD:18}
        # The mark that is missing is in r1c6. A 1 there keeps it from being a given.
        rows "$TWOFOLD" | separated ' ' | sed "1s/\./1$digit/; s/\./49/g" >plain
        sed -E 's/^(\S+ \S+ \S+) (\S+ \S+ \S+) (.*)/| \1 | \2 | \3 |/; s/49/*49/
            1i .---------.-------------.----------.
            0~3a :---------+-------------+----------:' plain >forum
        tr ' ' '\n' <plain | awk '{ for (d = 1; d <= 9; d++) printf "%s", index($0, d) ? d : "." } END { print "" }' >line
        echo ":0000:x:+2+1${TWOFOLD:2}:${other}16 111:::" >hodoku
        cat plain forum line hodoku <(xargs <plain) >all
        for algorithm in fast recurse rules; do
            [ "$(sudoku-solve -u -a $algorithm all | uniq -c | xargs)" = "5 $solution" ]
        done
        [ "$(sudoku-show -f marks all | uniq | wc -lL | xargs)" = "1 729" ]
        [ "$(sudoku-rate hodoku | sudoku-solve -u)" = "$solution" ]
    done
    run -1 sudoku-check hodoku <<<"218574963567139428${TWOFOLD:18}"
    [ "${lines[0]}" = "puzzle 1: r1c6 holds 4, which its pencil marks rule out" ]
    run -2 sudoku-show -f line hodoku
    [[ $output == *"hodoku:1: without its pencil marks this puzzle has several solutions"*"-f marks" ]]
    [ "$(sudoku-show -f line <<<":0000:x:+5${PUZZLE:1}:113:::")" = "$PUZZLE" ]
    run -1 sudoku-solve <<<":0000:x:$PUZZLE:413:::" # r1c3 is 4
    [[ $output == *"	no solution" ]]
}

@test "sudoku formats: no entry is lost when game-show takes them one at a time" {
    { echo "$TINY" && rows "$PUZZLE$OTHER" && echo "$TINY" && echo "$TINY" && echo "$OTHER"; } >puzzles
    game-show -g sudoku -f line puzzles | diff - <(sudoku-show -f line puzzles)
    [ "$({ echo "$TINY" && maze-gen -s 1 3x3 && echo && echo "$PUZZLE"; } | game-show -f line | wc -l)" -eq 3 ]
    run -2 sudoku-play -m 0 < <(sudoku-play --new -s 1 -m 7 -f json)
    [[ $output == *"JSON cannot be read back"* ]]
}

@test "sudoku formats: what is written reads back, and no entry of a mixture disappears" {
    unit sudoku_format
}

# refused MESSAGE: stdin holds a bad entry and then the puzzle, which must still be read whole.
refused() {
    cat >input
    sudoku-solve input >results 2>messages || echo "status $?" >>messages
    printf '%s\n' "?	input:$1" "$SOLUTION" | diff - results
    printf '%s\n' "sudoku-solve: input:$1" "status 2" | diff - messages
}

@test "sudoku formats: a short or long line names its line and size" {
    printf '%s\n' "${PUZZLE:1}" "$PUZZLE" | refused "1: the line has 80 cells, but a 9x9 puzzle has 81"
    printf '%s\n' '' "$PUZZLE." "$PUZZLE" | refused "2: the line has 82 cells, but a 9x9 puzzle has 81"
    printf '%s\n' "${PUZZLE:1},$SOLUTION" "$PUZZLE" |
        refused "1: the line has 80 cells, but a 9x9 puzzle has 81"
    printf '%s\n' "${PUZZLE::40},$SOLUTION" "$PUZZLE" |
        refused "1: the line has 40 cells, but a 9x9 puzzle has 81"
    printf '%s\n' "${PUZZLE::20}" "$PUZZLE" | refused "1: the line has 20 cells, but a 9x9 puzzle has 81"
    printf '%s\n' "${TINY:1}" "$PUZZLE" | refused "1: the line has 15 cells, but a 4x4 puzzle has 16"
}

@test "sudoku formats: a short or long grid names its line and size" {
    for between in '' 'Grid 2'; do
        { rows "$PUZZLE" | sed 4d && echo "$between" && rows "$PUZZLE"; } |
            refused "1: the grid has 8 rows of 9 cells, but a 9x9 grid has 9"
        { rows "$PUZZLE" | sed 4p && echo "$between" && rows "$PUZZLE"; } |
            refused "1: the grid has 10 rows of 9 cells, but a 9x9 grid has 9"
        { rows "$PUZZLE" | head -3 && echo "$between" && rows "$PUZZLE"; } |
            refused "1: the grid has 3 rows of 9 cells, but a 9x9 grid has 9"
    done
    rows "$PUZZLE$PUZZLE" | sed 4d | refused "1: the grid has 8 rows of 9 cells, but a 9x9 grid has 9"
    rows "$PUZZLE$PUZZLE" | sed 4p | refused "1: the grid has 10 rows of 9 cells, but a 9x9 grid has 9"
    { rows "$PUZZLE" | sed '5d; 0~3G' && rows "$PUZZLE" | sed 0~3G; } |
        refused "1: the grid has 8 rows of 9 cells, but a 9x9 grid has 9"
    { rows "$PUZZLE" | sed '1d; 0~3G' && rows "$PUZZLE" | sed 0~3G; } |
        refused "1: the grid has 8 rows of 9 cells, but a 9x9 grid has 9"
    { rows "$PUZZLE" | sed '4d; 3a ---------' && echo "$PUZZLE"; } |
        refused "1: the grid has 8 rows of 9 cells, but a 9x9 grid has 9"
    rows "$PUZZLE$PUZZLE" | sed '4s/.//' | refused "4: the row has 8 cells, but a row of a 9x9 grid has 9"
    rows "$PUZZLE$PUZZLE" | sed '1s/^/./' | refused "1: the row has 10 cells, but a row of a 9x9 grid has 9"
}

@test "sudoku formats: a short grid among unseparated grids does not affect the others" {
    yes "$PUZZLE" | head -12 | fold -w 9 | sed 50d >puzzles
    run -2 --separate-stderr sudoku-solve puzzles
    [ "$(cut -f 1 <<<"$output" | uniq -c | xargs)" = "5 $SOLUTION 1 ? 6 $SOLUTION" ]
}

@test "sudoku formats: sizes may be mixed with nothing between them" {
    small=1234341221434321
    { echo "$TINY" && rows "$PUZZLE" && rows "$TINY" 4 && echo "$TINY" && echo "$PUZZLE"; } |
        reads_as "$small" "$SOLUTION" "$small" "$small" "$SOLUTION"
}

@test "sudoku formats: a wrong symbol names its cell" {
    printf '%s\n' "${PUZZLE/7/z}" "$PUZZLE" | refused "1: r1c5 holds 'Z', but this grid runs from 1 to 9"
    rows "$PUZZLE$PUZZLE" | sed '2s/\./O/' | refused "2: r2c2 holds 'O', but this grid runs from 1 to 9"
    printf '%s\n' "${PUZZLE/7/$'\e'}" "$PUZZLE" |
        refused "1: r1c5 holds something that is neither a digit nor a blank"
    rows "$PUZZLE$PUZZLE" | separated , | sed '3s|9|N/A|' |
        refused "3: r3c2 holds something that is neither a digit nor a blank"
    rows "$PUZZLE$PUZZLE" | separated , | tr -d . | sed '3s|9|#REF!|' |
        refused "3: r3c2 holds something that is neither a digit nor a blank"
    printf '%s\n' "5.3007E+80,5.34679E+80" "$PUZZLE" |
        refused "1: a spreadsheet has rounded this puzzle as a number: format the column as text"
}

@test "sudoku formats: damaged pencil marks are named" {
    printf '%s\n' ":0000:x:$PUZZLE:113 4x:::" "$PUZZLE" |
        refused "1: '4x' is not a deleted candidate: write its digit, row and column"
    printf '%s\n' ":0000:x:+5+3${PUZZLE:3}:::" "$PUZZLE" | refused "1: the line has 80 cells, but a 9x9 puzzle has 81"
    marks=$(yes 123456789 | head -81 | tr -d '\n')
    printf '%s\n' "${marks:1}" "$PUZZLE" | refused "1: the line has 728 characters, but pencil marks take 729"
    printf '%s\n' "21${marks:2}" "$PUZZLE" |
        refused "1: in a line of 729 pencil marks, mark 1 of r1c1 must be 1 or blank"
}

@test "sudoku formats: a maze in any format is a bad entry, but a frame or a banner is none" {
    for format in block lines underscore matrix csv cs50 pacman micromouse movingai pbm edges json; do
        run -2 --separate-stderr sudoku-solve < <(echo "$PUZZLE" && maze-gen -s 3 9x6 -f $format && echo && echo "$PUZZLE")
        [ "$(grep -c "^$SOLUTION" <<<"$output")" = 2 ]
    done
    rows "$PUZZLE" | sed 's/.../|&/g; s/$/|/; 1~3i +---+---+---+\n|   |   |   |' | sed '$a |   |   |   |\n+---+---+---+' >framed
    { printf '%s\n' '#########' '#       #' '# Week  #' '#       #' '#########' '' && cat framed framed; } |
        reads_as "$SOLUTION" "$SOLUTION"
    printf '%081d\n' 0 | tr 0 . >empty
    for style in grid unicode; do sudoku-show -f $style empty | sudoku-show -f line | cmp - empty; done
}

@test "sudoku formats: an empty row above a grid is not moved to make another grid" {
    first=................12..3.45........65...1.......72......8...2...7....8.....4.5...3..
    second=........1.....2.....3....45........6.2.57.....8....9.........7...51.....3....82..
    for puzzle in "$PUZZLE" "$first" "$second"; do echo ,,,,,,,, && rows "$puzzle" | separated , | tr -d .; done >sheet
    sudoku-show -f line sheet | diff - <(printf '%s\n' "$PUZZLE" "$first" "$second")
}

@test "sudoku formats: input with no puzzle" {
    run -0 sudoku-solve /dev/null
    [ -z "$output" ]
    run -2 sudoku-solve <<<'Dear diary'
    [[ $output == *"stdin:1: there is text here, but no Sudoku"* ]]
    run -2 sudoku-solve "$BUILD/bin/sudoku-solve"
    [[ $output == *"binary file"* ]]
    run -2 sudoku-solve -z 6 <<<"$PUZZLE"
    [[ $output == *"9x9, but -z asks for 6x6"* ]]
    run -2 sudoku-solve < <(head -c 30000000 /dev/zero | tr '\0' 1)
    [[ $output == *"stdin:1: the line is longer than the limit"* ]]
}

@test "sudoku formats: the public samples give the puzzles that their notes list" {
    need_data
    checked=0
    while read -r file first; do
        count=$(sed -n "s/^| \`$file\` | \([0-9]*\) |.*/\1/p" "$DATA/sudoku/SOURCES.md")
        sudoku-show -f line "$DATA/sudoku/forms/$file" >puzzles
        [ "$(head -1 puzzles) $(wc -l <puzzles)" = "$first $count" ]
        checked=$((checked + 1))
    done < <(grep -E '^[a-z0-9.-]+ +[.0-9A-F]{81,}$' "$DATA/sudoku/SOURCES.md")
    [ "$checked" = "$(find "$DATA/sudoku/forms" -type f | wc -l)" ]
}
