#!/usr/bin/env bats
load ../common

# Every puzzle that lacks one of the givens of a puzzle on stdin.
each_given_removed() {
    awk '{ for (i = 1; i <= length; i++)
               if (substr($0, i, 1) != ".") print substr($0, 1, i - 1) "." substr($0, i + 1) }'
}

# Whether each 9x9 puzzle on stdin has a given at (ROW, COLUMN) exactly when it has one at (r, c).
looks_the_same() {
    awk "{ for (r = 0; r < 9; r++) for (c = 0; c < 9; c++)
               bad += (substr(\$0, r * 9 + c + 1, 1) == \".\") != \
                      (substr(\$0, ($1) * 9 + ($2) + 1, 1) == \".\") }
         END { exit bad || !NR }"
}

@test "sudoku-gen: puzzles differ, and each has one solution" {
    sudoku-gen -s 1 -n 500 >puzzles
    [ "$(sort -u puzzles | grep -cE '^[1-9.]{81}$')" -eq 500 ]
    [ "$(sudoku-solve -u puzzles | sort -u | wc -l)" -eq 500 ]
    [ "$(sudoku-solve -c puzzles | sort -u)" = 1 ]
}

@test "sudoku-gen: qqwing finds one solution too" {
    need_program qqwing
    sudoku-gen -s 1 -n 20 | qqwing --solve --count-solutions --one-line >report
    [ "$(grep -c 'is unique' report)" -eq 20 ]
}

@test "sudoku-gen: no cell or digit is favoured" {
    # Each cell is given about 3 times in 10, so each digit is there about 100 times in 3000.
    sudoku-gen -s 1 -n 3000 | awk '
        { for (i = 1; i <= 81; i++) count[i, substr($0, i, 1)]++ }
        END { for (i = 1; i <= 81; i++) for (d = 1; d <= 9; d++)
                  if (count[i, d] < 55 || count[i, d] > 145) exit 1 }'
}

@test "sudoku-gen: three runs at once give three puzzles" {
    [ "$({ sudoku-gen && sudoku-gen && sudoku-gen; } | sort -u | wc -l)" -eq 3 ]
}

@test "sudoku-gen: a seed gives the same bytes with any -j, any -n and the portable code" {
    sudoku-gen -s 7 -n 40 -d hard >one
    sudoku-gen -s 7 -n 40 -d hard -j 3 | cmp - one
    GAMEBOX_PORTABLE=1 sudoku-gen -s 7 -n 10 -d hard | cmp - <(head -n 10 one)
}

@test "sudoku-gen: sudoku-rate confirms each level" {
    for side in 6 9; do
        for level in easy medium hard expert; do
            run -0 sudoku-gen -s 1 -n 10 -z "$side" -d "$level"
            [ "$(sudoku-rate <<<"$output" | cut -f 3 | uniq -c | xargs)" = "10 $level" ]
        done
    done
}

@test "sudoku-gen: several levels are the single levels in turn, and share no solution" {
    sudoku-gen -s 1 -n 6 -d hard,easy,expert,medium -j 2 >puzzles
    for level in hard easy expert medium; do sudoku-gen -s 1 -n 6 -d $level; done | cmp - puzzles
    [ "$(sudoku-rate puzzles | cut -f 3 | uniq -c | xargs)" = "6 hard 6 easy 6 expert 6 medium" ]
    sudoku-gen -s 1 -n 6 -d easy --givens 40 >>puzzles
    [ "$(sudoku-solve puzzles | sort -u | wc -l)" -eq 30 ]
}

@test "sudoku-gen: --givens, with a level, a symmetry or another size" {
    while read -r least most level options; do
        # shellcheck disable=SC2086
        sudoku-gen -s 1 -n 8 $options | sudoku-rate >rated
        awk -v level="$level" "{ givens = gsub(/[^.]/, \"\", \$1) }
            givens >= $least && givens <= $most && \$3 ~ level" rated >fitting
        [ "$(wc -l <fitting)" -eq 8 ]
    done <<'END'
40 40 easy -d easy --givens 40
36 45 medium -d medium --givens 36-45
40 40 hard -d hard --givens 40 --symmetry rotate180
17 22 . --givens -22
70 80 . --givens 70-
26 27 . --givens 26-27 --minimal
20 20 easy -z 6 -d easy --givens 20
150 160 easy -z 16 -d easy --givens 150-160 --symmetry rotate90
END
    [ "$(sudoku-gen -s 1 -n 60 --givens 30-34 | tr -d . | awk '{ print length }' | sort -u | xargs)" = "30 31 32 33 34" ]
}

@test "sudoku-gen: a range of ratings" {
    while read -r range least most; do
        sudoku-gen -s 1 -n 8 --rating "$range" | sudoku-rate | tr -d '>' |
            awk "\$2 >= $least && \$2 <= $most" >fitting
        [ "$(wc -l <fitting)" -eq 8 ]
    done <<<$'3.2-4.4 3.2 4.4\n3.2- 3.2 12\n-1.2 1 1.2\n2.3 2.3 2.3\n7-7.3 7 7.3'
}

@test "sudoku-gen: a required technique is the hardest, unless a level is given" {
    for technique in last-digit naked-single claiming x-wing hidden-pair unique-rectangle y-cycle; do
        [ "$(sudoku-gen -s 1 --technique "$technique" | sudoku-rate | cut -f 4)" = "$technique" ]
    done
    sudoku-gen -s 1 -d expert --technique x-wing >puzzle
    [ "$(sudoku-rate puzzle | cut -f 3)" = expert ]
    sudoku-solve -a rules --explain puzzle | grep ' x-wing (3.2)'
}

@test "sudoku-gen: symmetries" {
    while read -r symmetry row column; do
        sudoku-gen -s 1 -n 5 -d medium --symmetry "$symmetry" | looks_the_same "$row" "$column"
        run -1 looks_the_same "$row" "$column" < <(sudoku-gen -s 1)
    done <<'END'
rotate180 8-r 8-c
rotate90 c 8-r
mirror r 8-c
flip 8-r c
diagonal c r
mirror-flip r 8-c
mirror-flip 8-r c
all c r
all r 8-c
END
}

@test "sudoku-gen: a minimal puzzle has no redundant given" {
    for options in '-d easy' '-d hard' '--symmetry rotate180' '-z 6' '-z 12'; do
        # shellcheck disable=SC2086
        sudoku-gen -s 1 -n 3 --minimal $options >puzzles
        [ "$(sudoku-solve -c puzzles | xargs)" = "1 1 1" ]
        [ "$(each_given_removed <puzzles | sudoku-solve -c --limit 2 | tr -cd '12\n' | sort -u)" = 2 ]
    done
}

@test "sudoku-gen: every size" {
    for side in 4 6 9 12 16 25; do
        run -0 sudoku-gen -s 1 -z "$side" -d easy --symmetry rotate90
        [ "${#output}" -eq $((side * side)) ]
        [ "$(sudoku-rate <<<"$output" | cut -f 3)" = easy ]
    done
}

@test "sudoku-gen: an impossible request ends with a message" {
    while IFS='|' read -r options cause; do
        # shellcheck disable=SC2086
        run -2 sudoku-gen -s 1 $options
        [[ ${lines[0]} == "sudoku-gen: "*"$cause"* ]]
    done <<'END'
-z 4 --minimal --symmetry all -n 9 -j 2|no such 4x4 puzzle
-z 4 -d expert|no 4x4 puzzle rates from 4.5
-z 4 --rating 1.5|no 4x4 puzzle rates from 1.5
-z 4 --technique fish|no 4x4 puzzle needs that technique: choose a size of 6
-z 6 --technique jellyfish,naked-quad|no 6x6 puzzle needs that technique: choose a size of 9
--technique direct-claiming|no 9x9 puzzle needs that technique: choose a size of 12
--rating 1.9|no 9x9 puzzle rates from 1.9
--rating 1.3-1.4|no technique rates
-d easy --technique swordfish|rates 3.8 or more
-d easy --rating 5-6|easy puzzles rate
--rating 11-|no technique rates
--rating 3.1|no technique rates
--rating 5-4|is not a range
--rating hard|is not a range
--givens 16|at least 17 givens
--givens 81|at most 80
--givens 40-30|is not a number of givens
--givens 42 --symmetry rotate90|no pattern with that symmetry
-d easy,easy|named twice
-d easy,tricky|tricky
-z 4 -d easy,hard|no 4x4 puzzle rates
-z 25 --minimal|too long
-z 10|no Sudoku has a side of 10
-n -1|--count
-o sheet.pdf|sudoku-show -o sheet.pdf
END
}

@test "sudoku-gen: exhaustive search confirms that no 4x4 puzzle rates above 1.2" {
    # Every 4x4 grid is one of these two, shuffled, and a minimal puzzle has at most 6 givens.
    printf '%s\n' 1234341221434321 1234341223414123 | awk '
        function choose(made, left, at) {
            at = length(made) + 1
            if (at > 16) { if (!left) print made; return }
            choose(made ".", left)
            if (left) choose(made substr($0, at, 1), left - 1)
        }
        { for (givens = 4; givens <= 6; givens++) choose("", givens) }' >puzzles
    [ "$(sudoku-rate puzzles | cut -f 2 | grep -v solution | sort -u)" = 1.2 ]
}

@test "sudoku-gen: formats, a closed pipe and a full disk" {
    sudoku-gen -s 1 -n 3 -o puzzles.csv
    grep -q , puzzles.csv
    sudoku-show -f line puzzles.csv | cmp - <(sudoku-gen -s 1 -n 3)
    [ "$(sudoku-gen -n 1000000000 2>errors | head -n 1 | wc -c)" -eq 82 ]
    [ ! -s errors ]
    run -2 sudoku-gen -n 1000000000 -o /dev/full
}
