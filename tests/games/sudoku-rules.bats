#!/usr/bin/env bats
load ../common

PUZZLE=53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
SOLUTION=534678912672195348198342567859761423426853791713924856961537284287419635345286179
TWOFOLD=21857..6356713..28943826517851497236432681759679253841325918674196742385784365192
# Arto Inkala's puzzle of 2012, which rates 10.7.
INKALA=8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..

@test "sudoku rules: no step removes a true digit, and hints solve a puzzle" {
    unit sudoku_logic
}

@test "sudoku rules: --explain gives a true, numbered step for each blank" {
    run -0 sudoku-solve -a rules --explain <<<"$PUZZLE"
    [ "${#lines[@]}" -eq 52 ]
    [ "${lines[51]}" = "$SOLUTION" ]
    for step in $(seq 51); do
        [[ ${lines[step - 1]} =~ ^#\ $step\..*So\ r(.)c(.)\ is\ (.)\.$ ]]
        [ "${SOLUTION:BASH_REMATCH[1] * 9 + BASH_REMATCH[2] - 10:1}" = "${BASH_REMATCH[3]}" ]
    done
}

@test "sudoku rules: the text of a step" {
    run -0 sudoku-solve -a rules --explain <<<".${SOLUTION:1}"
    [ "${lines[0]}" = "# 1. last-digit (1.0): r1c1 is the last blank in box 1, which lacks 5. So r1c1 is 5." ]
    # Row 2 is full in box 1, so its 1 must be in row 1.
    run -1 sudoku-solve -a rules --explain --techniques pointing <<<'....23..........'
    [ "${lines[0]}" = "# 1. pointing (2.6): In box 1, the 1 fits only in r1c1 or r1c2, which takes the 1 of row 1. So remove 1 from r1c3 and r1c4." ]
}

@test "sudoku rules: --techniques limits the set" {
    sudoku-gen -s 1 --technique xy-wing >puzzle
    run -1 sudoku-solve -a rules --techniques singles,intersections,subsets,fish puzzle
    [[ $output == *"	stuck with "*" blanks: none of the chosen techniques applies" ]]
    run -0 sudoku-solve -a rules --explain --techniques no-wings puzzle
    [[ $output != *xy-wing* ]]
    run -0 sudoku-solve -a rules --techniques 'Singles,naked_pairs,XYWing,coloring,all' puzzle
    run -2 sudoku-solve -a rules --techniques singles,guess puzzle
    [[ $output == *"there is no technique 'guess'"*"swordfish"* ]]
    run -2 sudoku-solve -a rules --techniques '' puzzle
}

@test "sudoku rules: with two solutions it stops, and does not rely on uniqueness" {
    run -1 sudoku-solve -a rules <<<"$TWOFOLD"
    [ "$output" = "$TWOFOLD	stuck with 4 blanks: more than one solution" ]
    run -1 sudoku-solve -a rules --explain <<<"${TWOFOLD//[49]/.}"
    [[ $output != *unique-* && $output != *grave* ]]
}

@test "sudoku rules: a puzzle beyond every technique is left partly solved" {
    run -1 sudoku-solve -a rules <<<"$INKALA"
    [[ $output == 8*"	stuck with "*" blanks: no technique applies" ]]
}

@test "sudoku rules: off a terminal, --animate writes each move and its frame" {
    sudoku-solve -a rules --animate <<<"$PUZZLE" >frames
    [ "$(grep -cE '^# [1-9.]{81}$' frames)" -eq 51 ]
    [ "$(tail -n 2 frames)" = "# $SOLUTION"$'\n'"$SOLUTION" ]

    echo "$INKALA" | tee puzzle | sudoku-solve -a recurse --animate >frames
    tries=$(grep -c '^# [0-9]*\. Try ' frames) retreats=$(grep -c '^# [0-9]*\. Back up' frames)
    [ "$retreats" -gt 0 ]
    [ $((tries - retreats)) -eq "$(tr -cd . <puzzle | wc -c)" ]
    sudoku-check puzzle frames
}

@test "sudoku rules: on a terminal, --animate draws the grid and restores the screen" {
    need_program script
    echo "$PUZZLE" >puzzle
    for algorithm in rules recurse; do
        TERM=xterm script -qec "sudoku-solve -a $algorithm --animate --speed 2000 puzzle" /dev/null \
            </dev/null >screen
        grep -q '┣━━━' screen
        grep -qF $'\e[?1049l' screen
        [ "$(tail -n 1 screen | tr -d '\r')" = "$SOLUTION" ]
    done
}

@test "sudoku rules: finishes 99% of the rated puzzles up to 7.0, without forcing chains" {
    need_data
    awk '$2 <= 7.0' "$DATA/sudoku/rated.txt" >puzzles
    sudoku-solve -a rules --techniques no-forcing puzzles >answers || true
    read -r right _ all _ < <(sudoku-check puzzles answers 2>&1 | tail -n 1)
    [ "$all" -gt 2000 ]
    [ $((right * 100)) -ge $((all * 99)) ]
}

@test "sudoku-rate: writes the rating, the level and the hardest technique" {
    run -0 sudoku-rate <<<"$PUZZLE"$'\n'".${SOLUTION:1}"$'\n'"$SOLUTION"$'\n'"$INKALA"
    [ "${lines[0]}" = "$PUZZLE	1.2	easy	hidden-single" ]
    [ "${lines[1]}" = ".${SOLUTION:1}	1.0	easy	last-digit" ]
    [ "${lines[2]}" = "$SOLUTION	0.0	easy	none" ]
    [ "${lines[3]}" = "$INKALA	>9.0	expert	unknown" ]
}

@test "sudoku-rate: a puzzle that cannot be rated still gets its line" {
    run -1 sudoku-rate <<<"$TWOFOLD"$'\n'"55${PUZZLE:2}"
    [ "${lines[0]}" = "$TWOFOLD	more than one solution" ]
    [ "${lines[1]}" = "55${PUZZLE:2}	no solution: r1c1 and r1c2 both hold 5" ]
    run -2 --separate-stderr sudoku-rate missing - <<<"${PUZZLE:1}"$'\n'"$PUZZLE"
    [[ ${lines[0]} == "?	"*80* && ${lines[1]} == "$PUZZLE	1.2"* ]]
}

@test "sudoku-rate: any -j gives the same bytes, and its output is read as puzzles" {
    sudoku-gen -s 2 -n 40 >puzzles
    sudoku-rate puzzles >one
    sudoku-rate -j 3 one | cmp - one
    run -2 sudoku-rate -o /dev/full puzzles
}

@test "sudoku-rate: agrees with the public ratings" {
    need_data
    awk '$2 <= 4.4 || NR % 10 == 0' "$DATA/sudoku/rated.txt" >sample
    sudoku-rate sample | paste - sample | cut -f 2,6 >pairs
    awk '$2 <= 4.4 { all++; near += ($1 - $2) ^ 2 < 0.041 } END { exit !all || near < 0.9 * all }' pairs
    awk '$2 > 4.4 || NR % 10 == 0' pairs | awk -f "$ROOT/scripts/bench/rank-correlation.awk" >rho
    awk '{ rho = $1 } END { exit rho < 0.97 }' rho
}

@test "sudoku rules: the manual lists every technique" {
    run -2 sudoku-gen --technique '?'
    names=$(sed -n 's/.*or among //p' <<<"$output" | tr -d ,)
    [ "$(wc -w <<<"$names")" -gt 30 ]
    for name in $names; do
        grep -qE "^\.It Cm $name Ta [0-9]\.[0-9]" "$ROOT/man/gamebox-techniques.7"
    done
}
