#!/usr/bin/env bats
load ../common

PUZZLE=53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
SOLUTION=534678912672195348198342567859761423426853791713924856961537284287419635345286179
CLASHING=........................................................................7.......7
CROWDED=......................................................1234...........567.........
# Peter Norvig's grid with no solution, on which his own solver took 24 minutes.
HOPELESS=.....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........
TWOFOLD=21857..6356713..28943826517851497236432681759679253841325918674196742385784365192

blanks() { printf "%$1s\n" | tr ' ' .; }

@test "sudoku-solve: properties of the solvers, the checker and the reader" {
    unit sudoku_solve
}

@test "sudoku-solve: every algorithm gives the solution" {
    for algorithm in fast recurse rules; do
        run -0 sudoku-solve -u -a "$algorithm" <<<"$PUZZLE"
        [ "$output" = "$SOLUTION" ]
    done
}

@test "sudoku-solve: clashing givens are named" {
    for algorithm in fast recurse rules; do
        run -1 sudoku-solve -a "$algorithm" <<<"$CLASHING"
        [ "$output" = "$CLASHING	no solution: r9c1 and r9c9 both hold 7" ]
    done
}

@test "sudoku-solve: every algorithm terminates on unsolvable grids without clashes" {
    # In the last, 15 digits are left 10 cells of a box: a search alone would take years.
    big=123456789ABCDEF$(blanks 30)GHIJK$(blanks 20)LMNOP$(blanks 550)
    for algorithm in fast recurse rules; do
        for puzzle in "$CROWDED" "$HOPELESS" "$big"; do
            run -1 timeout 20 sudoku-solve -a "$algorithm" <<<"$puzzle"
            [ "${output#*	}" = "no solution" ]
        done
    done
}

@test "sudoku-solve: a puzzle with two solutions" {
    run -0 sudoku-solve -c <<<"$TWOFOLD"
    [ "$output" = 2 ]
    run -1 sudoku-solve -u <<<"$TWOFOLD"
    [ "$output" = "$TWOFOLD	more than one solution" ]
    run -1 sudoku-solve -a rules <<<"$TWOFOLD"
    [[ $output == "$TWOFOLD	"* ]]
    printf '%s\n' "$TWOFOLD" "$TWOFOLD" >puzzles
    printf '%s\n' "218574963567139428${TWOFOLD:18}" "218579463567134928${TWOFOLD:18}" >answers
    run -0 sudoku-check puzzles answers
    [ "$output" = "2 of 2 right" ]
}

@test "sudoku-solve: -c counts up to the limit" {
    for algorithm in fast recurse; do
        run -1 sudoku-solve -c -a "$algorithm" --limit 500 < <(printf '%s\n' "$PUZZLE" "$CLASHING" "$(blanks 16)" "$(blanks 81)")
        [ "${lines[*]}" = "1 0 288 500" ] # there are 288 4x4 grids
    done
    run -0 sudoku-solve -c <<<"$(blanks 81)"
    [[ $output == *"100000"*"counting stopped"*"--limit"* ]]
    run -1 sudoku-solve -cu --limit 1 <<<"$TWOFOLD"
}

@test "sudoku-solve: --all writes each solution once, up to the limit" {
    run -0 sudoku-solve --all <<<"$TWOFOLD"$'\n'"$PUZZLE"
    [ "$(sort <<<"$output" | xargs)" = "218574963567139428${TWOFOLD:18} 218579463567134928${TWOFOLD:18} $SOLUTION" ]
    blanks 16 | sudoku-solve --all | sort -u >grids
    [ "$(sudoku-check <(yes "$(blanks 16)" | head -288) grids)" = "288 of 288 right" ]
    [ "$(blanks 81 | sudoku-solve --all --limit 700 | sort -u | wc -l)" -eq 700 ]
    [ "$(blanks 81 | sudoku-solve --all --limit 999999999999 | head -3 | wc -l)" -eq 3 ]
    run -1 sudoku-solve --all <<<"$CROWDED"
    [ "$output" = "$CROWDED	no solution" ]
}

@test "sudoku-solve: --hint is the first step of --explain, and starts from the pencil marks" {
    run -0 sudoku-solve --hint <<<"$PUZZLE"
    [ "# 1. $output" = "$(sudoku-solve --explain <<<"$PUZZLE" | head -1)" ]
    # r1c3 could be 1, 2 or 4.
    run -0 sudoku-solve --hint --techniques naked-single <<<":0000:x:$PUZZLE:113 213:::"
    [[ $output == *"So r1c3 is 4." ]]
    run -1 sudoku-solve --hint < <(printf '%s\n' "$SOLUTION" "$CROWDED" "$TWOFOLD")
    [ "$(cut -f 2 <<<"$output")" = $'no hint: the grid is full\nno solution\nstuck with 4 blanks: more than one solution' ]
}

@test "sudoku tools: %d in -o makes a file for each puzzle, and a verdict never replaces its input" {
    sudoku-gen -s 1 -n 3 -f grid -o puzzle-%d.txt
    sudoku-solve puzzle-?.txt -o answer-%d.txt
    sudoku-rate puzzle-?.txt -o rating-%d.txt
    sudoku-show -f line puzzle-?.txt -o line-%d.txt
    for file in puzzle-3.txt rating-3.txt line-3.txt; do sudoku-check $file answer-3.txt; done
    run -2 sudoku-solve --hint line-1.txt -o line-1.txt
    run -2 sudoku-check line-1.txt answer-1.txt -o answer-1.txt
    sudoku-check line-1.txt answer-1.txt
}

@test "sudoku-solve: the empty grid of every size is filled" {
    for side in 4 6 9 12 16 25; do blanks $((side * side)); done >puzzles
    for algorithm in fast recurse; do
        [ "$(sudoku-solve -a "$algorithm" puzzles | sudoku-check puzzles)" = "6 of 6 right" ]
    done
}

@test "sudoku-solve: any -j, and the portable code, give the same bytes in the same order" {
    for ((i = 0; i < 1500; i++)); do
        printf '%s\n' "${PUZZLE::i % 81}$(printf "%$((81 - i % 81))s")" "$PUZZLE"
        ((i % 100)) || printf '%s\n' "${PUZZLE:1}" "$CLASHING" 1.3..4.2.1.34.2.
    done | tr ' ' . >puzzles
    run -2 sudoku-solve puzzles -o one
    run -2 sudoku-solve puzzles -o three -j 3
    GAMEBOX_PORTABLE=1 run -2 sudoku-solve puzzles -o portable
    cmp one three
    cmp one portable
    run -2 sudoku-check -q puzzles one
    [ "${lines[-1]}" = "3015 of 3045 right" ]
}

@test "sudoku-solve: a result is not held back while the input stalls" {
    mkfifo in out
    for jobs in 1 2; do
        sudoku-solve -j "$jobs" <in >out 3>&- &
        exec {to}>in {from}<out
        for text in "$PUZZLE" "$PUZZLE"$'\n# more to come' "$(fold -w 9 <<<"$PUZZLE")"; do
            echo "$text" >&"$to"
            read -r -t 20 line <&"$from"
            [ "$line" = "$SOLUTION" ]
        done
        echo 1.3..4.2.1.34.2. >&"$to"
        read -r -t 20 line <&"$from"
        [ "$line" = 1234341221434321 ]
        exec {to}>&- {from}<&-
        wait $!
    done
}

@test "sudoku-solve: a missing file, a folder, a closed pipe and a full disk" {
    echo "$PUZZLE" >good
    run -2 sudoku-solve absent . good
    [[ $output == *"absent: No such file"*"a folder"*"$SOLUTION" ]]
    [ "$(yes "$PUZZLE" | sudoku-solve -j 2 2>errors | head -1)" = "$SOLUTION" ]
    [ ! -s errors ]
    run -2 bash -c "yes $PUZZLE | sudoku-solve -j 2 >/dev/full"
    [[ $output == *"No space left"* ]]
}

@test "sudoku-solve: invalid or conflicting options are refused" {
    for options in '-a quick' '-z 10' '-z 9x6' '-j 0' '-c --limit -1' '-c -a rules' '--explain -a fast' \
        '-a recurse --techniques x-wing' '-p my.lua -c' '--all -c' '--all --hint' '--hint -a fast' '--hint --explain'; do
        # shellcheck disable=SC2086 # several words
        run -2 sudoku-solve $options <<<"$PUZZLE"
        [[ $output == *"--help"* && $output != *"$SOLUTION"* ]]
    done
}

@test "sudoku-solve: steps are comments, so the result can still be checked" {
    echo "$PUZZLE" >puzzle
    for options in --explain '-a recurse --animate'; do
        # shellcheck disable=SC2086 # several words
        sudoku-solve $options puzzle >steps
        [ "$(grep -c '^#' steps)" -ge 51 ] # one for each blank
        [ "$(sudoku-check puzzle steps)" = "1 of 1 right" ]
    done
}

@test "sudoku-solve: a script's answer is judged, and its errors are reported" {
    echo "$PUZZLE" >puzzle
    run -0 sudoku-solve -p "$ROOT/scripts/players/sudoku-solve.lua" puzzle
    [ "$output" = "$SOLUTION" ]
    fails_with() {
        echo "function solve(grid) $1 end" >my.lua
        run -1 --separate-stderr sudoku-solve -p my.lua --steps 3000000 --memory 2 puzzle
        [[ $output == "$PUZZLE	"*"$2"* && ${#lines[@]} == 1 ]]
    }
    fails_with 'print("noise") return grid' 'wrong answer: r1c3 is blank'
    fails_with 'grid[1][3] = 10 return grid' 'r1c3 holds 10'
    fails_with 'grid[9] = nil return grid' '8 rows of 9'
    fails_with 'return grid[10][1]' 'my.lua:1: '
    fails_with 'while true do end' 'steps'
    fails_with 'for i = 1, 1e9 do grid[i] = {i, i, i, i} end' 'memory'
}

@test "sudoku-solve: every public set is solved, and has one solution for each puzzle" {
    need_data
    for set in easy:5000 17-clue:49158 top95:95 top1465:1465 hardest-375:375 hardest-11plus:4877 \
        rated:3093 euler96:50 size16:44; do
        file=$DATA/sudoku/${set%:*}.txt
        [ "$(sudoku-solve -u "$file" | sudoku-check "$file")" = "${set#*:} of ${set#*:} right" ]
    done
    [ "$(sudoku-solve -c "$DATA/sudoku/many-solutions.txt" | awk '{ sum += $1 } END { print sum }')" = 381590 ]
    [ "$(sudoku-solve -c "$DATA/sudoku/forms/cells.csv")" = 2930 ]
    [ "$(sudoku-solve -c "$DATA/sudoku/forms/no-solution.txt" | uniq -c | xargs)" = "7 0" ]
}

@test "sudoku-solve: -c agrees with qqwing" {
    need_program qqwing
    for ((cut = 0; cut < 72; cut += 2)); do
        echo "${PUZZLE::cut}.........${PUZZLE:cut+9}"
    done >puzzles
    qqwing --solve --count-solutions --nosolution <puzzles |
        sed -n 's/.*is unique.*/1/p; s/There are \([0-9]*\) solutions.*/\1/p' >theirs
    [ "$(sort -u theirs | wc -l)" -gt 5 ]
    sudoku-solve -c puzzles | diff - theirs
    sudoku-solve -c -a recurse puzzles | diff - theirs
}

@test "sudoku-check: names the first wrong cell of each answer" {
    yes "$PUZZLE" | head -6 >puzzles
    # The third's mistake in r9c3 clashes with r1c3, which is right. The fifth solves another puzzle.
    printf '%s\n' "$SOLUTION" "${SOLUTION::80}." "${SOLUTION::74}4${SOLUTION:75}" \
        "536478${SOLUTION:6}" "$(tr 15 51 <<<"$SOLUTION")" 1234341221434321 >answers
    run -1 sudoku-check puzzles answers
    [ "$output" = "puzzle 2: r9c9 is blank
puzzle 3: r9c3 cannot hold 4
puzzle 4: r1c3 cannot hold 6
puzzle 5: r1c1 holds 1, but the puzzle gives 5
puzzle 6: the answer is 4x4, but the puzzle is 9x9
1 of 6 right" ]
    run -1 sudoku-check -q puzzles <answers
    [ "$output" = "1 of 6 right" ]
}

@test "sudoku-check: a missing, extra or unreadable answer is wrong, and later answers stay aligned" {
    printf '%s\n' "$PUZZLE" "$PUZZLE" >puzzles
    run -1 sudoku-check puzzles <<<"$SOLUTION"
    [ "$output" = $'puzzle 2: the answer is missing\n1 of 2 right' ]
    run -1 sudoku-check puzzles < <(yes "$SOLUTION" | head -3)
    [ "$output" = $'puzzle 3: an extra answer, with no puzzle\n2 of 3 right' ]
    for bad in "${SOLUTION:1}" $'?\tit was short' 'Puzzle has no solution.' Skipped; do
        run -2 --separate-stderr sudoku-check puzzles <<<"$bad"$'\n'"$SOLUTION"
        [ "$output" = $'puzzle 1: the answer cannot be read\n1 of 2 right' ]
    done
}

@test "sudoku-check: takes answers as grids, as a second column, and in the symbols 0 to F" {
    printf '%s\n' quiz,solution "$PUZZLE,$SOLUTION" >both.csv
    run -0 sudoku-check both.csv both.csv
    run -0 sudoku-check both.csv < <(fold -w 9 <<<"$SOLUTION")
    [ "$output" = "1 of 1 right" ]
    answer=$(blanks 256 | sudoku-solve | tr G 0)
    echo "${answer//0/.}" >hexadecimal
    run -0 sudoku-check hexadecimal <<<"$answer"
}

@test "sudoku-check: suspects that the files are swapped" {
    run -1 sudoku-check <(echo "$SOLUTION") <<<"$PUZZLE"
    [ "${lines[0]}" = "puzzle 1: r1c3 is blank, and the puzzle is full: are the files swapped?" ]
}

@test "sudoku-check: bad usage" {
    run -2 sudoku-check
    run -2 sudoku-check - -
    run -2 sudoku-check absent </dev/null
    [ "$output" = "sudoku-check: absent: No such file or directory" ]
}
