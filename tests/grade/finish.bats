#!/usr/bin/env bats
# game-grade: teams, lateness, adjustments, patterns, and regrading.
# shellcheck disable=SC2154 # run sets stderr
load grade

CANVAS='Student,ID,SIS Login ID,Section,Reversi (3001)'
MOODLE='Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (submission),Last modified (grade),Feedback comments'

# worth FILE POINTS: a player that earns 0, 40, 60 or 100 points.
worth() {
    put "$1" "function a() return $2 % 60 == 40 end function b() return $2 >= 60 end $FIRST"
    put rubric.lua "return { tests = { { name = 'a', points = 40, call = 'a', expect = true },
        { name = 'b', points = 60, call = 'b', expect = true } } }"
}

canvas_class() {
    put roster.csv "$CANVAS"$'\n"Lee, Ann",1001,ann,A,\n"Wu, Bo",1002,bo,A,\n"Ray, Cy",1003,cy,A,\n"Fox, Di",1004,di,A,'
    worth in/leeann_1001_51_player.lua 100
    worth in/wubo_LATE_1002_52_player.lua 60
    worth in/foxdi_1004_53_player.lua 40
}

# finish COLUMN FORMAT OPTION...: grades `in`, and sets `cells` to that column.
finish() {
    local roster=()
    [ ! -e roster.csv ] || roster=(--roster roster.csv)
    run -0 --separate-stderr grade in --resume cache "${roster[@]}" -f "${@:2}"
    cells=$(python3 -S -c 'import csv, sys
print(*(row[sys.argv[1]] or "_" for row in csv.DictReader(sys.stdin)))' "$1" <<<"$output")
}

# The same, with a roster. Merged results must then give the same output, whether the options were
# given to the grading, the merge or both.
finish_and_merge() {
    local format=$2 options=("${@:3}")
    merge() { same "$(game-grade --merge --roster roster.csv -f "$format" "$@" 2>/dev/null)" "$output"; }
    finish "$@"
    grade in --resume cache -o plain.json --roster roster.csv 2>/dev/null
    grade in --resume cache -o done.json --roster roster.csv "${options[@]}" 2>/dev/null
    merge plain.json "${options[@]}"
    merge done.json
    [[ $* == *--student* ]] || merge done.json "${options[@]}"
}

# refuses PATTERN OPTION...: with that message, and before anything is written.
refuses() {
    run -2 --separate-stderr grade in --html pages --resume unused -o out.csv "${@:2}"
    [[ $stderr == *$1* ]] || { echo "$stderr" && false; }
    [[ ! -e pages && ! -e unused && ! -e out.csv ]]
}

@test "finish: teams, then lateness, then adjustments, then the roster's scale" {
    canvas_class
    put teams.csv $'team,id\nRed,1002\nred,cy'
    put adjust.csv $'id,points,score,late,comment\n1001,5,,,Write-up\n1003,-2.5,,,\n1004,,77,2,Appeal'
    options=(--teams teams.csv --late-penalty 12.5 --adjust adjust.csv)
    finish_and_merge score csv "${options[@]}"
    same "$cells" '45 77 105 47.5' # Cy: 60 - 12.5 - 2.5
    same "${lines[0]}" student,score,max,status,id,late,a,b,detail,team,days_late,penalty,adjustment,comment
    [[ ${lines[1]} == '"Ray, Cy",45,100,'*,1003,yes,0,60,*,Red,1,12.5,-2.5, ]]
    sed -i '1a Points Possible,,,,10' roster.csv
    finish 'Reversi (3001)' canvas "${options[@]}"
    same "$cells" '10 10.5 4.75 4.5 7.7'
    same "${lines[0]}" "$CANVAS"
    for i in 1 2; do grade in --roster roster.csv --shard $i/2 -o $i.json "${options[@]}"; done
    same "$(game-grade --merge 1.json 2.json --roster roster.csv -f canvas)" "$output"
    run -2 grade in --roster roster.csv --shard 1/2 --teams teams.csv -f csv
    [[ $output == *'part of each team'* ]]
    same "$(game-grade --merge done.json -f json | jq -c '.students[0] |
        [.name, .submitted_by, .tests_score, .days_late, .penalty, .adjustment]')" '["Ray, Cy","Wu, Bo",60,1,12.5,-2.5]'

    put teams.csv $'team,id\nRed,1001\nRed,1003' # replaces the teams, and keeps the rest
    same "$(game-grade --merge done.json --teams teams.csv -f csv | sed 's/^"[^"]*"//' | cut -d, -f2 | xargs)" \
        'score 97.5 77 105 47.5'
}

@test "finish: the table has the roster's names, and CSV its usual keys and columns" {
    canvas_class
    run -0 grade in --roster roster.csv
    [[ $output == *'Lee, Ann '* && $output != *leeann* ]]
    finish student csv
    same "$cells" 'Ray, Cy foxdi leeann wubo'
    same "${lines[0]}" student,score,max,status,id,late,a,b,detail
}

@test "teams: the best work counts, and members need no roster" {
    worth in/ann.lua 40 && worth in/bo.lua 60 && worth in/di.lua 100
    put teams.csv $'Team;ID\nRed;ann\nRed;Bo\nRed;cy\n;di'
    finish score csv --teams teams.csv
    same "$cells" '60 60 60 100'
    [[ $stderr == *"'cy' handed in nothing"*"team Red handed in: all get the grade of bo"* ]]
    put teams.csv $'team,id\nRed,ann\nRde,cy'
    finish score csv --teams teams.csv
    [[ $stderr == *"cy handed in nothing, and is the only member of team 'Rde'"* ]]
}

@test "teams: a Canvas group reaches every member, so the absent can get 0" {
    canvas_class && rm in/* && worth in/lions_1001_51_player.lua 60
    put teams.csv $'team,id\nLions,1001\nLions,1002'
    finish 'Reversi (3001)' canvas --teams teams.csv
    same "$cells" '60 60 0 0'
    [[ $stderr != *individually* ]]
    put adjust.csv $'id,points\n1002,5'
    finish 'Reversi (3001)' canvas --teams teams.csv --adjust adjust.csv
    [[ $cells == '60 65 0 0' && $stderr == *'members of Lions'*individually* ]]
}

@test "lateness: each day begun counts, in the right time zone" {
    times=('2026-03-01 20:59:59.9 -08:00' '2026-03-02 05:00:00 Z' '2026-03-02 23:59:59 -05:00'
        '2026-03-03 06:00:00 +01:00' '2026-04-01 12:00:00 Z')
    for i in 0 1 2 3 4; do
        worth "in/submission_$i/player.lua" 100
        printf 'submission_%s:\n  :submitters:\n  - :name: S%s\n  :created_at: %s\n' $i $i "${times[i]}"
    done >metadata && mv metadata in/submission_metadata.yml
    finish score csv --late-penalty 10% --due '2026-03-01T23:59-0500'
    same "$cells" '100 90 90 80 0'
    TZ=EST5EDT finish days_late csv --due 2026-03-01
    same "$cells" '0 1 1 2 31'
    [[ $stderr == *'2026-03-01 23:59:59 -05:00'* ]]
    for due in 2026-02-30 3/1/2026 '2026-03-01 24:00' '2026-03-01 23:00 EST'; do
        refuses 'is not a time' --due "$due"
    done
    refuses 'from 0 to 100' --late-penalty 101

    rm -r in && worth in/HW_ann_attempt_2026-03-01-17-00-01_player.lua 60
    TZ=JST-9 finish score csv --late-penalty 25 --due '2026-03-01 5:00 pm'
    same "$cells" 35
    finish score csv --late-penalty 25
    [[ $cells == 60 && $stderr == *'nothing says who was late'* ]]
}

@test "lateness: Moodle's worksheet says who was late, and by how much" {
    for who in 'Ann Lee_11' 'Bo Wu_12' 'Cy Ray_13'; do worth "in/${who}_assignsubmission_file/p.lua" 100; done
    put roster.csv "$MOODLE"'
Participant 11,Ann Lee,Submitted for grading - Extension granted until: 9 March 2026,,,100,"Tuesday, 3 March 2026, 9:00 AM",-,
Participant 12,Bo Wu,Submitted for grading - 5 mins 2 secs late - Graded,,,100,"Monday, 2 March 2026, 12:04 AM",-,
Participant 13,Cy Ray,Submitted for grading - 2 days 3 hours late,,,100,"Wednesday, March 4, 2026, 3:00 AM",-,
Participant 14,Di Fox,No submission - Assignment is overdue by: 9 days 1 hour,,,100,-,-,'
    finish late csv; same "$cells" 'no yes yes no'
    finish Grade moodle --late-penalty 10; same "$cells" '100 90 70 0'
    [[ ${lines[3]} == *'3 days late: 30 off. Total: 70 of 100' ]]
    finish_and_merge Grade moodle --late-penalty 10 --due 2026-03-02; same "$cells" '100 100 80 0'

    put roster.csv 'ID,Nom,Statut,Note,Max
Participant 11,Ann Lee,Remis - Prolongation au 9 mars 2026,,100
Participant 12,Bo Wu,Remis - 1 jour 2 heures en retard,,100
Participant 13,Cy Ray,Oddane - 2 dni 3 godz. po terminie,,100'
    finish late csv; same "$cells" 'no yes yes'
    refuses 'roster.csv:4: cannot read how late Cy Ray' --roster roster.csv --late-penalty 10
    put adjust.csv $'student,late\nCy Ray,2.1'
    finish Note moodle --late-penalty 10 --adjust adjust.csv; same "$cells" '100 80 70'
}

@test "adjust: one member of a Moodle group, within the site's maximum" {
    worth in/Red_7_assignsubmission_file/p.lua 60
    put roster.csv "$MOODLE"$'\nParticipant 7,Al,x,Red,,20,-,-,\nParticipant 8,Bo,x,Red,,20,-,-,Well done\nParticipant 9,Cy,x,Red,,20,-,-,'
    put all.csv $'student,points\nRed,5'
    put one.csv $'id,points,comment\n7,50,\nParticipant 8,-15,<Absent>'
    finish_and_merge Grade moodle --adjust all.csv --adjust one.csv
    same "$cells" '20 10 13'
    [[ $stderr == *'Al gets 20, not 23'* && ${lines[2]} == *'Well done &lt;Absent&gt;"' ]]
    finish Grade moodle --student Cy; same "$cells" '_ _ 12'
}

@test "adjust: a student with no submission gains points, but loses a grade only to a score" {
    canvas_class && rm in/wubo* in/foxdi*
    sed -i 's/bo,A,/&90/; s/di,A,/&90/' roster.csv
    put adjust.csv $'student,points,score\nBo Wu,5,\n"Ray, Cy",5,\nCy Ray,"1,5",\ndi,,50\nleeann,-200,'
    finish 'Reversi (3001)' canvas --adjust adjust.csv
    same "$cells" '0 90 6.5 50'
    [[ $stderr == *"Wu, Bo (1002) keeps '90'"*'will change Fox, Di (1004) from 90 to 50'* ]]
}

@test "finish: a bad file is refused with its line, before anything is written" {
    canvas_class
    bad() { put bad.csv "$2" && refuses "bad.csv:$3" --roster roster.csv "--$1" bad.csv; }
    bad adjust $'id,points\n1001,1\n\n1009,2' "4: there is no student '1009'"
    for number in nan 0x10 5% '"1,000"'; do
        bad adjust $'id,points\n1001,'"$number" '2: *is not a number'
    done
    bad adjust $'id,points\n1001,2,5' "2: '5' is under no heading"
    bad adjust $'id,score\n1001,-1' '2: *is negative'
    bad adjust $'id,score\n1001,1\nann,2' "3: *another 'score'"
    bad adjust $'id,student,score\n1001,Bo Wu,1' '2: *different students'
    bad adjust $'id,bonus\n1001,1' "1: there is no column 'points'"
    bad adjust '1001,5' "1: *has no 'id' or 'student'"
    bad teams $'team,id\nRed,1001\nBlue,ann' "3: 'ann' is in two teams"
    bad teams $'team,id\nRed,1009' '2: there is no student'
    bad teams $'team,members\nRed,1001' "1: there is no column 'id'"
}

@test "regrade: one student's cell changes, and every changed grade is reported" {
    canvas_class
    sed -i 's/ann,A,/&95/; s/bo,A,/&60.00/; s/di,A,/&B+/' roster.csv
    finish 'Reversi (3001)' canvas
    same "$stderr" "game-grade: the roster states no maximum, so scores are out of the rubric's 100 points; --out-of gives another" \
        'game-grade: the import will change Lee, Ann (1001) from 95 to 100' \
        'game-grade: the import will change Fox, Di (1004) from B+ to 40'
    finish 'Reversi (3001)' canvas --student 'Di Fox'; same "$cells" '95 60.00 _ 40'
    same "$(grade in/foxdi* --roster roster.csv -f canvas 2>/dev/null)" "$output"
    put teams.csv $'team,id\nRed,1001\nRed,1003'
    finish_and_merge 'Reversi (3001)' canvas --student cy --teams teams.csv; same "$cells" '95 60.00 100 B+'
    refuses "no student 'Ed'" --student Ed
}

@test "regrade: our old comment in a worksheet is replaced, and the teacher's stays" {
    worth 'in/Al_101_assignsubmission_file/p.lua' 100 && worth 'in/Bo_102_assignsubmission_file/p.lua' 100
    put roster.csv "$MOODLE"$'\nParticipant 101,Al,x,,0,100,-,-,ok. a: 0 of 40. b: 0 of 60\nParticipant 102,Bo,x,,0,100,-,-,ok. b: 0 of 60. See me'
    finish 'Feedback comments' moodle
    same "$cells" 'ok. a: 40 of 40. b: 60 of 60 ok. b: 0 of 60. See me'
    run -0 --separate-stderr grade in/Bo* --roster roster.csv -f moodle
    same "$(cut -d, -f5 <<<"$output" | xargs)" 'Grade 0 100'
}

@test "only: one test never passes for the whole grade" {
    canvas_class
    sed -i '1a Points Possible,,,,100' roster.csv
    refuses 'not the whole grade' --only a --roster roster.csv -f canvas
    refuses 'not the whole grade' --only a --roster roster.csv -f canvas --column Reversi
    refuses 'for the whole grade' --only a --late-penalty 5
    grade in --only a -o part.json
    run -2 game-grade --merge part.json --roster roster.csv -f canvas
    run -0 game-grade --merge part.json
    same "${lines[-1]}" "Only the test 'a' was run, so this is not the whole grade."
    run -0 --separate-stderr grade in --only a --roster roster.csv -f canvas --column 'Part A'
    same "${lines[2]}" '"Lee, Ann",1001,ann,A,40'
}

@test "pattern: the id is what the site wrote, and the highest version counts" {
    worth in/ann@x.edu_9_player.lua 40 && worth in/ann@x.edu_10_player.lua 100
    worth in/bo_b@x.edu_1_ann@x.edu_99_player.lua 60 && worth in/starter.lua 0
    put roster.csv $'Name,Mail\nAnn Lee,ANN@x.edu\nBo Wu,bo_b@x.edu\nCy Ray,cy@x.edu'
    run -0 --separate-stderr rows in --pattern '{id}_{version}_*' --roster roster.csv --id-column mail
    same "$(cut -d, -f2,5 <<<"$output")" 0,cy@x.edu 100,ann@x.edu 60,bo_b@x.edu
    [[ $stderr == *'skipped starter.lua: it does not fit --pattern'* ]]
    refuses 'no name fits' --pattern 'hw1-{id}'
    refuses 'one {id}' --pattern 'hw1-*'
    refuses 'field other than' --pattern '{user}'
    refuses "no column 'login'" --roster roster.csv --id-column login
}

@test "pattern: folders, files and archives, and an id that is another student's login" {
    worth hw1-class/hw1-bo/src/player.lua 100 && worth hw1-class/hw1-cy-r.lua 60
    worth code/player.lua 40 && pack hw1-class/hw1-di.zip code
    put roster.csv $'identifier,github_username,name\nann,bo,Ann\nbo,cy-r,Bo\ncy,di,\ndi,,Di'
    zip -qr class.zip hw1-class
    options=(--pattern 'hw1-{id}' --roster roster.csv --id-column github_username -f json)
    for class in hw1-class class.zip; do
        same "$(grade $class "${options[@]}" | jq -r '.students[] | "\(.name) \(.score)"')" 'Di 0' 'Ann 100' 'Bo 60' 'cy 40'
    done
    same "$(rows hw1-class/hw1-bo --pattern 'hw1-{id}')" bo,100,100,ok,bo,false

    put roster.csv $'identifier,github_username\ns101,bo\ns102,' # which is no Moodle worksheet
    same "$(grade hw1-class/hw1-bo "${options[@]}" | jq -r '.students[].name')" s101 s102
    mv hw1-class in && put roster.csv "$CANVAS,GitHub"$'\nAnn,1001,ann,A,,bo\nBo,1002,bo,A,,cy-r\nCy,1003,cy,A,,di'
    run -0 --separate-stderr grade in --pattern 'hw1-{id}' --roster roster.csv --id-column GitHub -f canvas
    same "$output" "$CANVAS" Ann,1001,ann,A,100 Bo,1002,bo,A,60 Cy,1003,cy,A,40
}

@test "teams: work that could not be graded leaves the team ungraded, until a score is set" {
    worth in/ann.lua 100 && worth in/bo/player.lua 60
    grade in -f json | jq '.students[1] |= . + {status: "ungraded", score: null}' >results.json
    put teams.csv $'team,id\nRed,ann\nRed,bo'
    put adjust.csv $'id,points,score\nann,5,\nbo,,70'
    run -2 --separate-stderr game-grade --merge results.json --teams teams.csv --adjust adjust.csv -f csv
    same "$(cut -d, -f1,2,4 <<<"$output")" student,score,status ann,,ungraded bo,70,ungraded
    [[ $stderr == *'ann is ungraded'* && $stderr != *'bo is ungraded'* ]]
}

@test "pattern: work that does not fit is never a 0, but a loose document holds up no one" {
    worth in/hw1-ann/player.lua 100 && put in/README.md hello
    put roster.csv "$CANVAS"$'\nAnn,1001,ann,A,\nBo,1002,bo,A,'
    finish 'Reversi (3001)' canvas --pattern 'hw1-{id}'; same "$cells" '100 0'
    worth in/hw-1-bo/player.lua 60
    finish 'Reversi (3001)' canvas --pattern 'hw1-{id}'; same "$cells" '100 _'
    [[ $stderr == *'skipped hw-1-bo/'*'1 student with no submission is left blank'* ]]
    grade in --resume cache --pattern 'hw1-{id}' --roster roster.csv -o done.json
    same "$(game-grade --merge done.json --roster roster.csv -f canvas)" "$output"
}

@test "teams: a submission under a team's name is the team's, and so is its adjustment" {
    worth in/red-team/player.lua 60
    put roster.csv "$CANVAS"$'\nAnn,1001,ann,A,\nBo,1002,bo,A,\nCy,1003,cy,A,'
    put teams.csv $'team,id\nRed Team,ann\nRed Team,bo'
    put adjust.csv $'student,points\nRed Team,5\nBo,1'
    finish_and_merge 'Reversi (3001)' canvas --teams teams.csv --adjust adjust.csv
    same "$cells" '65 66 0'
    [[ $stderr != *'matches no one'* ]]
    finish 'Reversi (3001)' canvas --teams teams.csv --student red-team; same "$cells" '60 60 _'

    worth in/cy/player.lua 100 # a student is never taken for the team of that name
    put teams.csv $'team,id\ncy,ann'
    finish 'Reversi (3001)' canvas --teams teams.csv; same "$cells" '_ _ 100'
}

@test "list: it shows teams, and lateness by the deadline" {
    worth in/HW_ann_attempt_2026-03-02-18-00-00_player.lua 60
    worth in/HW_bo_attempt_2026-03-01-16-00-00_player.lua 60
    put teams.csv $'team,id\nRed,bo'
    run -0 grade in --list --teams teams.csv --due '2026-03-01 17:00' -f csv
    same "$(cut -d, -f2,3,7- <<<"$output")" id,late,team,days_late ann,yes,,2 bo,no,Red,0
    run -0 grade in --list -f csv
    same "${lines[0]}" student,id,late,role,file,from
}

@test "pattern: stored results remember that some work was not placed" {
    put roster.csv "$CANVAS"$'\nAnn,1001,ann,A,\nBo,1002,bo,A,\nCy,1003,cy,A,'
    run -0 --separate-stderr game-grade --merge "$ROOT/tests/samples/grading/unplaced.json" \
        --roster roster.csv -f canvas
    same "$output" "$CANVAS" Ann,1001,ann,A,20 Bo,1002,bo,A,20 Cy,1003,cy,A,
}
