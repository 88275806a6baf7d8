#!/usr/bin/env bats
# game-match with a class: intake, names, places and points.
# shellcheck disable=SC2016,SC2154 # the programs are shell scripts in quotes; run sets stderr
load grade

# A Mancala player that searches that deep.
searcher() {
    echo "local function value(g, depth, side)
      if depth == 0 or g:over() then return g:score(side) - g:score(3 - side) end
      local best, choice, sign = -1e9, nil, g:turn() == side and 1 or -1
      for _, m in ipairs(g:moves()) do
        local next = g:copy(); next:play(m)
        local v = sign * value(next, depth - 1, side)
        if v > best then best, choice = v, m end
      end
      return sign * best, choice
    end
    function move(g) return select(2, value(g, $1, g:turn())) end"
}

# A Canvas download: two students of one name, two equal players, broken code and an absentee.
canvas_class() {
    put download/adamsalice_101_1_player.lua "$(searcher 3)"
    put download/leesam_102_2_player-1.lua "$(searcher 1)"
    put download/leesam_103_3_player.lua "$FIRST"
    put download/parkjo_LATE_104_4_mine.lua "$FIRST"
    put download/cruzcy_105_5_player.lua 'function move(g'
    pack class.zip download
    printf '%s\n' 'Student,ID,Section,Cup (7)' '"Adams, Alice",101,A,' '"Lee, Sam",102,A,' \
        '"Lee, Sam",103,A,' '"Park, Jo",104,A,' '"Cruz, Cy",105,A,' '"Diaz, Di",106,A,' >roster.csv
}

cup() {
    game-match mancala -n 3 -s 1 -f json "$@"
}

players() {
    jq -r '.[].player' <<<"$output"
}

@test "tournament: a download's players have the roster's names, and everyone gets a row" {
    canvas_class
    run --separate-stderr -0 cup class.zip --roster roster.csv --points 10,6,3 --places cup.csv
    same "$(players)" 'Adams, Alice' 'Lee, Sam (102)' 'Lee, Sam (103)' 'Park, Jo' 'Cruz, Cy'
    [[ $stderr == *"Diaz, Di cannot play: nothing was handed in"* ]]
    [[ $stderr == *"Cruz, Cy loses a game by 'error': player.lua:"* ]]
    same "$(cat cup.csv)" id,student,points,comment \
        '106,"Diaz, Di",0,"Tournament: no place, since nothing was handed in"' \
        '101,adamsalice,10,Tournament: place 1 of 4' \
        '105,cruzcy,0,"Tournament: no place, since the code finished no game"' \
        '102,leesam,6,Tournament: place 2 of 4' \
        '103,leesam,3,Tournament: place 3 of 4' \
        '104,parkjo,3,Tournament: place 3 of 4'
    rubric "$PLAYS"
    game-grade mancala -r rubric.lua class.zip --roster roster.csv --adjust cup.csv -f canvas -o new.csv
    same "$(awk -F, 'NR > 1 { print $3, $NF }' new.csv)" '101 20' '102 16' '103 13' '104 13' '105 0' '106 0'
}

@test "tournament: a team is one player, and every member gets its points" {
    put repos/hw1-ann/player.lua "$(searcher 2)"
    put repos/hw1-bob/player.lua 'function move(g'
    put repos/hw1-dan/player.lua "$FIRST"
    printf '%s\n' name,github 'Ann Able,ann' 'Bob Best,bob' 'Cat Cole,cat' 'Dan Dix,dan' >roster.csv
    printf '%s\n' team,id Owls,ann Owls,bob Owls,cat >teams.csv
    class=(repos --pattern 'hw1-{id}' --roster roster.csv --id-column github --teams teams.csv)
    run --separate-stderr -0 cup "${class[@]}" --points 4,1 --places cup.csv
    same "$(players)" Owls 'Dan Dix'
    [[ $stderr == *"team Owls plays the code of ann, not that of bob"* && $stderr != *cannot* ]]
    rubric "$PLAYS"
    game-grade mancala -r rubric.lua "${class[@]}" --adjust cup.csv -o out.json
    same "$(jq -r '.students[] | "\(.id) \(.score)"' out.json | sort)" 'ann 14' 'bob 14' 'cat 14' 'dan 11'
}

@test "tournament: the teacher's players take no place, and a range spreads the points" {
    put class/ann.lua "$(searcher 3)"
    put class/bob/player.lua "$(searcher 1)"
    put class/random.lua "$FIRST"
    put mine.lua "$(searcher 2)"
    run --separate-stderr -0 cup class random mine.lua: minimax:5 --points 5..2 --places cup.csv
    same "$(players | sort)" ann bob mine.lua: minimax:5 random 'random #2'
    same "$(cut -d, -f2,3 cup.csv)" student,points ann,5 bob,3.5 random,2
    run --separate-stderr -0 cup class mine.lua --points 5..2 --places cup.csv
    [[ $(players) == *mine* && $stderr == *'mine takes no place'* ]]
    same "$(cut -d, -f2,3 cup.csv)" student,points ann,5 bob,3.5 random,2
    printf '%s\n' ann bob random mine >roster.txt
    run -0 cup class mine.lua --roster roster.txt --points 5..2 --places cup.csv
    grep -q ',mine,.*place . of 4' cup.csv
}

@test "tournament: a group's points reach each member once, on Moodle and from a team's repository" {
    put 'moodle/A amp; B_1_assignsubmission_file/player.lua' "$(searcher 2)"
    put moodle/Solo_2_assignsubmission_file/player.lua "$FIRST"
    printf '%s\n' 'Identifier,Full name,Group,Grade,Maximum Grade' 'Participant 1,Cy,Solo,,10' \
        'Participant 2,Al,A & B,,10' 'Participant 3,Bo,A & B,,10' >sheet.csv
    rubric "$PLAYS"
    grades() {
        game-grade mancala -r rubric.lua "$@" --adjust cup.csv --adjust less.csv -f moodle | cut -d, -f2,4
    }
    run --separate-stderr -0 cup moodle --roster sheet.csv --points 4,1 --places cup.csv
    same "$(players)" 'A & B' Cy
    put less.csv $'student,points\nA & B,-5\nCy,-5'
    same "$(grades moodle --roster sheet.csv)" 'Full name,Grade' Cy,6 Al,9 Bo,9

    put repos/hw1-owls/player.lua "$(searcher 2)"
    put repos/hw1-cy/player.lua "$FIRST"
    put mine.lua "$FIRST"
    sed -i 's/,Group,/,Note,/' sheet.csv
    put teams.csv $'team,student\nOwls,Al\nOwls,Bo'
    class=(repos --pattern 'hw1-{id}' --roster sheet.csv --teams teams.csv)
    run --separate-stderr -0 cup "${class[@]}" mine.lua --points 4,1 --places cup.csv
    same "$(players | sort)" Cy Owls mine.lua
    put less.csv $'student,points\nOwls,-5\nCy,-5'
    same "$(grades "${class[@]}")" 'Full name,Grade' Cy,6 Al,9 Bo,9
}

@test "tournament: the first operand is the gauntlet's challenger, and the subject of --sprt" {
    put class/ann.lua "$(searcher 3)"
    put class/bob.lua "$FIRST"
    put mine.lua "$(searcher 1)"
    games() { jq -r '.[] | "\(.player) \(.wins + .draws + .losses)"' <<<"$output" | sort; }
    run -0 cup -q --gauntlet mine.lua class
    same "$(games)" 'ann 6' 'bob 6' 'mine.lua 12'
    run -0 cup -q --gauntlet class greedy random
    same "$(games)" 'ann 12' 'bob 12' 'greedy 12' 'random 12'
    put zeta/player.lua "$(searcher 2)"
    put alpha/player.lua "$FIRST"
    run -0 game-match mancala --one --sprt 0,100 zeta alpha -s 1 -q
    [[ $output == *"H1 accepted: zeta leads alpha"* ]]
}

@test "tournament: --resume ends as an unbroken run, and a folder of that name hides no player" {
    canvas_class
    mkdir greedy
    put " spaced .lua" "$FIRST"
    cup class.zip ./*.lua greedy --roster roster.csv -q --points 9..1 --places whole.csv --records whole.rec >whole.json
    head -c 5000 whole.rec >part.rec
    cup class.zip ./*.lua greedy --roster roster.csv -q --points 9..1 --places part.csv --resume part.rec -j 2 >part.json
    for file in csv rec json; do cmp whole.$file part.$file; done
    game-match --read whole.rec -f json | cmp - whole.json
}

@test "tournament: programs are built and confined, and one that fails to build forfeits" {
    bwrap --unshare-all --ro-bind / / true || skip "bubblewrap does not work here"
    put harness/play.sh '. ./built.sh
        while read -r key first rest; do [ "$key" != moves ] || choose $first $rest; done'
    put class/first.sh 'choose() { echo $1; }'
    put class/last.sh 'choose() { shift $(($# - 1)); echo $1; }'
    put class/peek.sh "choose() { cat '$PWD/secret' || echo hidden; }"
    put class/typo.sh 'choose() {'
    put secret resign
    put rubric.lua "return { with = 'harness', build = 'sh -n {} && cp {} built.sh',
        run = 'sh play.sh', tests = { $PLAYS } }"
    run --separate-stderr -0 cup -n 1 -r rubric.lua class --points 2,1 --places cup.csv
    [[ $stderr == *"typo loses a game by 'error': the build"* ]]
    [[ $stderr == *"peek loses a game by 'illegal'"*hidden* ]]
    same "$(grep -c 'place . of 2' cup.csv)" 2
    table=$output
    run --separate-stderr -0 cup -n 1 class --with harness --build 'sh -n {} && cp {} built.sh' --run 'sh play.sh'
    [ "$output" = "$table" ]
    run -2 cup class --run 'pythonn {}'
    [[ $output == *"there is no program pythonn"* ]]
}

@test "tournament: a program that hangs forfeits after three games" {
    put class/hang.sh 'while read -r key first rest && [ "$key" != moves ]; do :; done; echo $first; sleep 60'
    run -0 game-match mancala class random --run 'sh {}' --trust --time 0.01 -n 2 -s 1 -q -f record
    same "$(grep -c 'forfeited, since the clock ended 3 games in a row' <<<"$output")" 1
}

@test "tournament: mistakes are refused before a game is played, and overwrite nothing" {
    canvas_class
    sums=$(cksum roster.csv class.zip)
    while IFS='|' read -r words message; do
        # shellcheck disable=SC2086 # several words
        run -2 game-match mancala $words
        [[ $output == *"$message"* && $output != *rank* ]] || { echo "$words: $output" && false; }
    done <<'END'
class.zip --places cup.csv|together
class.zip --places cup.csv --points 1,2|begin with first place
class.zip --places cup.csv --points 3,x|such as 10,6,3
class.zip --places no/cup.csv --points 3|cannot write
class.zip --roster roster.csv --places roster.csv --points 3|roster.csv is an input
class.zip download --places class.zip --points 3|class.zip is an input
class.zip --places cup.csv --points 3 -o cup.csv|two outputs
class.zip absent.zip --places cup.csv --points 3|absent.zip: No such file
random greedy --roster roster.csv|name the class
--read --roster roster.csv|--read takes no class
download/leesam_103_3_player.lua --roster roster.csv|needs two players
END
    [ ! -e cup.csv ]
    [ "$(cksum roster.csv class.zip)" = "$sums" ]
}
