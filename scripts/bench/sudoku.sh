#!/usr/bin/env bash
# sudoku-solve beside tdoku and Schoku, in bulk, on lone puzzles and counting; then its threads, its
# memory and its other sizes; then sudoku-show --canonical.
# TDOKU names a driver of tdoku's library that takes the limit on solutions as its argument and
# puzzles on stdin. SCHOKU names Schoku's program.
# shellcheck source=scripts/bench/common.bash
source "$(dirname "$0")/common.bash"
need_data
RUNS=${RUNS:-3}
tdoku=$(peer TDOKU tdoku-driver) || tdoku=
schoku=$(peer SCHOKU schoku) || schoku=

disguise() {
    "$BUILD/scripts/bench/sudoku-shuffle" "$2" <"$DATA/sudoku/$1.txt" >puzzles
}

# compare SET COUNT: a row to the first solution, and a row that also proves it the only one.
compare() {
    local limit flag=('' '' -u) rule=('' -rO -rM) ours portable theirs other
    disguise "$1" "$2"
    sudoku-solve -u puzzles | sudoku-check -q puzzles >/dev/null
    for limit in 1 2; do
        ours=$(seconds "sudoku-solve ${flag[limit]} <puzzles")
        portable=$(RUNS=1 seconds "GAMEBOX_PORTABLE=1 sudoku-solve ${flag[limit]} <puzzles")
        theirs=${tdoku:+$(seconds "'$tdoku' $limit <puzzles")}
        other=${schoku:+$(seconds "'$schoku' -t1 ${rule[limit]} puzzles solutions")}
        awk -v set="$1 ${flag[limit]}" -v count="$2" -v times="$ours $portable ${theirs:-0} ${other:-0}" '
            BEGIN {
                split(times, time, " ")
                printf "%-18s", set
                for (i = 1; i <= 4; i++) printf " %9s", time[i] ? sprintf("%.1f", count / time[i] / 1000) : "-"
                for (i = 3; i <= 4; i++) printf " %9s", time[i] ? sprintf("%.2f", time[i] / time[1]) : "-"
                print ""
            }'
    done
}

echo "Thousands of puzzles a second on one thread, and our speed over each peer's"
printf '%-18s %9s %9s %9s %9s %9s %9s\n' set ours portable tdoku Schoku /tdoku /Schoku
compare easy 400000
compare 17-clue 147474
compare top1465 43950
compare hardest-11plus 4877
compare hardest-375 3750

# beside_tdoku NAME COMMAND LIMIT: both must give the same answers.
beside_tdoku() {
    local ours theirs
    eval "$2 <puzzles" | cmp - <("$tdoku" "$3" <puzzles)
    read -r ours theirs < <(CLOCK=cpu seconds "$2 <puzzles" "'$tdoku' $3 <puzzles")
    echo "$1: $ours s, tdoku $theirs s: $(ratio "$theirs" "$ours") times its speed"
}

if [ -n "$tdoku" ]; then
    echo
    for load in "17-clue 30000" "top1465 15000" "hardest-11plus 4000" "hardest-375 3000"; do
        disguise "${load% *}" "${load#* }"
        beside_tdoku "${load#* } of ${load% *}, one at a time" "'$BUILD/scripts/bench/sudoku-lone' 1" 1
    done
    for set in 17-clue hardest-375; do
        disguise "$set" 10
        sed -i -E 's/[1-9]/./; s/(.*)[1-9]/\1./' puzzles
        beside_tdoku "counting 10 of $set without two givens" "sudoku-solve --count --limit 1000000" 1000000
    done
fi

echo
for load in "easy 3000000" "top1465 293000" "hardest-375 22500"; do
    disguise "${load% *}" "${load#* }"
    one=$(CLOCK=wall seconds "sudoku-solve -u -j 1 puzzles")
    two=$(CLOCK=wall seconds "sudoku-solve -u -j 2 puzzles")
    echo "${load% *}: -j 2 is $(ratio "$one" "$two") times -j 1"
done

disguise easy 100000
peak=$(for _ in {1..100}; do cat puzzles; done | megabytes sudoku-solve -j 2)
echo "ten million puzzles through a pipe, -j 2: $peak MB"
echo "size16.txt, -u: $(seconds "sudoku-solve -u '$DATA/sudoku/size16.txt'") s"

echo
for set in easy 17-clue top1465; do
    disguise "$set" 50000
    time=$(seconds "sudoku-show --canonical puzzles")
    awk -v set="$set" -v time="$time" 'BEGIN { printf "%s, --canonical: %.0f puzzles a second\n", set, 50000 / time }'
done
