#!/usr/bin/env bats
# game-grade: which roster row a submission gets, and which cell and scale its grade.
# shellcheck disable=SC2154 # run sets stderr
load grade

BAD='function move(g) return "z9" end'
CANVAS='Student,ID,SIS User ID,Section,Reversi (3001)'

# fill FORMAT ARGUMENT...: grades the folder `in` into roster.csv, and sets `cells` to the new
# grades, between spaces. Merging the results must give the same file.
fill() {
    run -0 --separate-stderr grade in --roster roster.csv -f "$@"
    cells=$(python3 -c 'import csv, sys
rows = [r for r in csv.reader(sys.stdin) if "Possible" not in r[0]]
column = next((i for i, h in enumerate(rows[0]) if h in ("Grade", "Note")), -1)
print(*(r[column] or "_" for r in rows[1:]))' <<<"$output")
    grade in --roster roster.csv -o results.json 2>/dev/null
    same "$(game-grade --merge results.json --roster roster.csv -f "$@" 2>/dev/null)" "$output"
}

refuses() {
    run -2 --separate-stderr grade in --roster roster.csv -f "${@:2}"
    [[ -z $output && $stderr == *$1* ]] || { echo "$stderr" && false; }
}

moodle() {
    put "in/${1}_assignsubmission_file/player.lua" "${2:-$FIRST}"
}

@test "rows: the absent get 0, unless a group's or an unplaced submission may be theirs" {
    put roster.csv "$CANVAS"$'\n"Lee, Ann",1001,,A,\n"Wu, Bo",1002,,A,\n"Ray, Cy",1003,,A,C-'
    put in/leeann_1001_51_player.lua "$FIRST"
    put in/leftearly_1009_52_player.lua "$FIRST"
    fill canvas && same "$cells" '10 0 C-'
    put in/bobo.lua "$FIRST"
    fill canvas && same "$cells" '10 _ C-'
    [[ $stderr == *"bobo matches no one"*"1 student with no submission is left blank"* ]]
    rm in/* && put in/thelions_1001_51_player.lua "$FIRST"
    fill canvas && same "$cells" '10 _ C-'
    [[ $stderr == *"thelions 1001 has the id of Lee, Ann but not the name"* ]]
}

@test "rows: an id is compared only with ids of its own series" {
    put roster.csv "$CANVAS"$'\n"Lee, Ann",1001,1002,A,\n"Wu, Bo",1002,77,A,\n"Ray, Cy",1003,987,A,'
    put in/wubo_1002_51_player.lua "$FIRST"
    put in/leeann_987_52_player.lua "$FIRST" # a namesake in another section
    fill canvas && same "$cells" '0 10 0'
    rm -r in && moodle 'Ann Lee_1002'
    fill canvas && same "$cells" '10 0 0'
    rm -r in && put in/submission_1/player.lua "$FIRST"
    put in/submission_metadata.yml $'submission_1:\n  :submitters:\n  - :name: Bo Wu\n    :sid: 987'
    fill canvas && same "$cells" '0 0 10'
}

@test "rows: names that differ stay apart, and equal claims leave the cell alone" {
    put roster.csv "$CANVAS"$'\nAnna Li,1,,A,\nAnn Ali,2,,A,\nJosé Paz,3,,A,\nJose Paz,4,,A,\nかな,5,,A,\nकमल,6,,A,'
    put in/anna-li.lua "$FIRST" && put in/ann_ali.lua "$BAD"
    put 'in/josé paz.lua' "$FIRST" && put 'in/Jose Paz.lua' "$BAD"
    put in/がな.lua "$FIRST" && put in/कोमल.lua "$FIRST"
    fill canvas && same "$cells" '10 0 10 0 _ _'
    put 'in/Anna Li.lua' "$BAD"
    fill canvas && same "$cells" '_ 0 10 0 _ _'
    [[ $stderr == *"anna-li is a second submission for the roster row that Anna Li matches"* ]]
    grade in --roster roster.csv --list -f csv | grep -qx ',,,contested,Anna Li,roster.csv:2'

    put logins.csv $'name,email\nAnn A,ann@a.edu\nAnn B,ann@b.edu'
    put mail/submission_1/player.lua "$FIRST"
    put mail/submission_metadata.yml $'submission_1:\n  :submitters:\n  - :name: Annie\n    :email: ann@b.edu'
    same "$(rows mail --roster logins.csv | cut -d, -f1,4)" 'Ann A,missing' Annie,ok
}

@test "rows: teams are matched by name in any language, and never by number" {
    moodle 'Q amp; A_2' && moodle 'Team 1-2_1' "$BAD" && moodle 'Team 12_3' && moodle 'R D_4'
    put roster.csv 'Identifiant,Nom complet,Statut,Groupe,Note,Note maximale,Modifiée,Commentaires
Participant 1,Al Un,Remis,Q & A,,"5,00",-,
Participant 2,Bo Deux,Remis,Team 1-2,,"5,00",-,
Participant 3,Cy Trois,Remis,Team 1-2,,"5,00",-,
Participant 4,Di Quatre,Remis,Team 12,,"5,00",-,
Participant 5,Ed Cinq,Remis,R_D,,"5,00",-,
Participant 6,Flo Six,Rien,Solo,,"5,00",-,'
    fill moodle && same "$cells" '5 0 0 5 5 0'
    [[ ${lines[1]} == *',-,ok. plays: 10 of 10' ]]
    fill moodle --group-column Groupe && same "$cells" '5 0 0 5 5 0'
    refuses "no column 'Team'" moodle --group-column Team
    cut -d, -f1-3,5- roster.csv >trimmed && mv trimmed roster.csv
    refuses 'no submission matches*--group-column' moodle
}

@test "rows: blind marking matches by number, and typed text is not a column of groups" {
    moodle Teilnehmerin_1 && moodle Teilnehmerin_3 "$BAD"
    put roster.csv 'ID,Status,Note,Bestwertung,Online-Text
Teilnehmer/in1,Abgegeben,,"8,50",name
Teilnehmer/in2,Abgegeben,"3,00","8,50",Points Possible
Teilnehmer/in3,Abgegeben,,"8,50",Teilnehmerin'
    fill moodle && same "$cells" '8,5 3,00 0'
}

@test "rows: folders that --unpack wrote match the rosters of their sites" {
    unpacked() {
        grade in --roster roster.csv -f "$1" >direct.csv
        grade in --unpack work
        grade work --roster roster.csv -f "$1" | diff - direct.csv
        grep -q ',10$\|,10,' direct.csv && rm -r in work
    }
    put roster.csv "$CANVAS"$'\n"Lee, Ann",1001,a.b@x.edu,A,\n"Lee, Ann",1002,a-l,A,\n"Wu, Bo",1003,,A,'
    put in/leeann_1002_51_player.lua "$FIRST" && put in/lions_1003_52_player.lua "$BAD"
    unpacked canvas
    put in/HW_a-l_attempt_2026-03-01-10-00-00_player.lua "$FIRST"
    put in/HW_a-l_attempt_2026-03-01-10-00-00.txt 'Name: Ann Lee (a-l)'
    unpacked canvas
    put in/submission_1/player.lua "$FIRST"
    put in/submission_metadata.yml $'submission_1:\n  :submitters:\n  - :name: Ann Lee\n    :email: a.b@x.edu'
    unpacked canvas
    put roster.csv $'ID,Name,Gruppe,Note,Best\nTeilnehmer/in1,Al,Rot & Grün,,10\nTeilnehmer/in2,Bo,Blau,,10'
    moodle 'Rot amp; Grün_2' && moodle Blau_1 "$BAD"
    unpacked moodle
}

@test "cells: the maximum is read as the site writes it, or the option is named" {
    moodle 'Ann Lee_5'
    sheet() { put roster.csv $'ID,Nom,Statut,Note,Max\nParticipant 5,Ann Lee,x,,'"$1"; }
    for pair in '"1.200,50" 1200,5' '"24,000" 24' '7.125 7.125'; do
        sheet "${pair% *}" && fill moodle && same "$cells" "${pair#* }"
    done
    sheet - && refuses 'name the column with --column' moodle
    refuses "is '-'*--out-of" moodle --column Note
    fill moodle --column Note --out-of 30 && same "$cells" 30
    sheet $'"Insuffisant\nBien"' && refuses 'scale of words' moodle --column Note --out-of 30
    put roster.csv $'ID,Nom,Statut,Note,Max\nParticipant 5,Ann Lee,x,,10\nParticipant 6,Bo,x,,20'
    refuses 'differs between rows' moodle --column Note

    put roster.csv "$CANVAS"$'\nMögliche Punkte,,,,"1,000.00"\n"Lee, Ann",1001,,A,'
    fill canvas && same "$cells" '1,000.00 1000'
    sed -i 's/1,000.00/1,000/' roster.csv
    refuses 'unclear*--out-of' canvas
}

@test "cells: Canvas's column is the one that is named, with names split or not" {
    put in/leeann_1001_51_player.lua "$FIRST"
    put roster.csv $'LastName,FirstName,ID,Section,Reversi (1),reversi (2)\nPoints Possible,,,,5,40\nLee,Ann,1001,A,4,'
    refuses "'Reversi (1)' and 'reversi (2)'*--column" canvas
    fill canvas --column 'Reversi (2)'
    same "$output" 'LastName,FirstName,ID,Section,reversi (2)' 'Points Possible,,,,40' Lee,Ann,1001,A,40
}

@test "rows: a team's number is no participant's, even if the worksheet lists no teams" {
    moodle Lions_101 && moodle Tigers_102 "$BAD"
    put roster.csv $'Identifier,Full name,Grade,Maximum Grade\nParticipant 101,Al Un,,10\nParticipant 102,Bo Deux,,10'
    refuses 'no submission matches*--group-column' moodle
    rm -r in/Tigers* && moodle 'Bo Deux_102' "$BAD" # so 101 is a student with another name
    fill moodle && same "$cells" '10 0'
}

@test "rows: a team's member may have a folder called GROUP-NAME" {
    moodle 'Red-1-Al Un-Deux_7' && moodle 'Blue-Bo Trois_8' "$BAD"
    put roster.csv 'Identifier,Full name,Group,Grade,Maximum Grade
Participant 7,Al Un-Deux,Red-1,,10
Participant 8,Bo Trois,Blue,5,10'
    fill moodle && same "$cells" '10 0'
}

@test "cells: an assignment out of 0 points gets a note" {
    put in/leeann_1001_51_player.lua "$FIRST"
    put roster.csv "$CANVAS"$'\nPoints Possible,,,,0.00\n"Lee, Ann",1001,,A,'
    fill canvas
    [[ $stderr == *"states no maximum"*--out-of* ]]
}

@test "cells: a scale is found in any language, and no other number is taken for the maximum" {
    moodle 'Ann Lee_5'
    put roster.csv $'ID,Nom,Statut,Note,Barème\nParticipant 5,Ann Lee,x,,"Mal\nBien"'
    refuses 'scale of words' moodle
    put roster.csv $'ID,Nom,Ville,Année,Statut,Note,Barème\nParticipant 5,Ann Lee,,3,x,Bien,"Mal\nBien"'
    refuses 'name the column with --column' moodle
}
