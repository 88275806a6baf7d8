#!/usr/bin/env bats
# game-grade: submissions as course sites export them, and rosters as they import them.
# shellcheck disable=SC2154 # run sets stderr
load grade

NEEDS_UTIL='local util = require "util"; function move(g) return util.first(g) end'
UTIL='return { first = function(g) return g:moves()[1] end }'
BAD='function move(g) return "z9" end'

@test "sites: Canvas's names, late marks and numbered uploads are parsed" {
    put in/studentone_LATE_1001_51_player-1.lua.txt "$NEEDS_UTIL"
    put in/studentone_LATE_1001_52_util-2.lua "$UTIL"
    put in/studentone_1002_53_player.lua "$FIRST"
    pack class.zip in
    for class in class.zip in 'in/*' -; do
        # shellcheck disable=SC2086
        same "$(rows $class <class.zip)" studentone,10,10,ok,1001,true studentone,10,10,ok,1002,false
    done
    same "$(grade class.zip --list -f csv)" student,id,late,role,file,from \
        studentone,1001,yes,player,player.lua,class.zip/studentone_LATE_1001_51_player-1.lua.txt \
        studentone,1001,yes,module,util.lua,class.zip/studentone_LATE_1001_52_util-2.lua \
        studentone,1002,no,player,player.lua,class.zip/studentone_1002_53_player.lua
}

@test "sites: Canvas's repeats, groups, anonymous names, typed text and inner zips" {
    put in/again_1001_9_ai.lua "$BAD"
    put in/again_1001_10_ai-0f8fad5b-d9cb-469f-a165-70867728950e.lua "$FIRST"
    put in/team_7_1002_54_2026_final.lua "$FIRST"
    put in/LATE_anon_aB3x9_55_player.lua "$FIRST"
    put in/typed_1003_text.html '<p>sorry</p>'
    put in/keeps_1004_56_main.lua "${NEEDS_UTIL/\"util\"/\"util-2\"}"
    put in/keeps_1004_57_util-2.lua "$UTIL"
    put in/学生_1005_58_report.pdf '%PDF'
    put project/src/bot.lua "${NEEDS_UTIL/\"util\"/\"lib.util\"}"
    put project/src/lib/Util.lua "$UTIL"
    put project/__MACOSX/src/._bot.lua junk
    pack in/zipped_1006_59_code-1.zip project
    put in/damaged_1007_60_code.zip 'not a zip'
    mkdir outer && pack outer/submissions.zip in && pack wrapped.zip outer
    same "$(LC_ALL=C rows wrapped.zip)" again,10,10,ok,1001,false anon,10,10,ok,aB3x9,true \
        damaged,0,10,error,1007,false keeps,10,10,ok,1004,false team_7,10,10,ok,1002,false \
        typed,0,10,missing,1003,false zipped,10,10,ok,1006,false 学生,0,10,missing,1005,false
}

@test "sites: Moodle, with folders old and new and without" {
    put 'in/Student One_2001_assignsubmission_file/my_ai.lua' "$NEEDS_UTIL"
    put 'in/Student One_2001_assignsubmission_file/util.lua' "$UTIL"
    put 'in/Student One_2001_assignsubmission_onlinetext/onlinetext.html' hello
    put 'in/Student Two_2002_assignsubmission_file_/player.lua' "$BAD"
    put 'in/Student Two_2002_assignsubmission_file_/player (1).lua' "$FIRST"
    put $'in/E\xcc\x81tudiant_2003_assignsubmission_file_my_player.lua' "$FIRST"
    put 'in/Default team_assignsubmission_file/player.lua' "$BAD"
    pack class.zip in
    same "$(rows class.zip)" 'Default team,0,10,illegal,,false' 'Student One,10,10,ok,2001,false' \
        'Student Two,10,10,ok,2002,false' Étudiant,10,10,ok,2003,false
}

@test "sites: Blackboard's receipt splits the name, and the last attempt with code counts" {
    local one='in/Reversi_AI_student_one_attempt_2026-03' two='in/Reversi_AI_two_attempt_2026-03-01-10-00-00'
    put "$one-01-23-10-05_old_ai.lua" "$BAD"
    put "$one-02-08-00-00_new_ai.lua" "$FIRST"
    for stamp in 01-23-10-05 02-08-00-00; do
        put "$one-$stamp.txt" $'Name: Student One (student_one)\r\nAssignment: Reversi_AI\r'
    done
    put "${two}_player.lua" "$FIRST"
    put "${two/03-01/03-02}_report.pdf" 'I forgot this'
    put "${two/03-01/03-03}.txt" 'Comments: and this'
    pack class.zip in
    same "$(rows class.zip)" 'Student One,10,10,ok,student_one,false' two,10,10,ok,two,false
}

@test "sites: Gradescope's export names its folders, a row for each of a team" {
    put in/assignment_5_export/submission_61/player.lua "$FIRST"
    put in/assignment_5_export/submission_62/player.lua "$BAD"
    put in/assignment_5_export/submission_metadata.yml "---
submission_61:
  :submitters:
  - :name: 'Student O''One'
    :sid: '007'
    :email: one@example.edu
  - :name: Student Two
    :sid:
    :email: two@example.edu
  :results:
    output: |
      :submitters:
      - :name: Impostor
...
submission_62:
  :submitters:
  - :name: Student Three
    :sid: 3"
    pack class.zip in
    same "$(rows class.zip)" "Student O'One,10,10,ok,007,false" 'Student Three,0,10,illegal,3,false' \
        'Student Two,10,10,ok,two@example.edu,false'
}

@test "sites: Gradescope's names are YAML scalars, and one bad entry affects no other" {
    for i in 1 2 3 4; do put "in/submission_$i/player.lua" "$FIRST"; done
    put in/submission_metadata.yml 'submission_1:
  :submitters:
  - :name: "Zo\xEB \"Z\" Ash"
    :sid: 7 # a comment
  :results:
    output: [ unclosed
submission_2:
  :submitters:
  - :name: "never closed
submission_3:
  :submitters:
  - :sid: 9
    :name: A Folded
      Name
submission_4:
  :submitters: [{":name": Flow, ":email": f@example.edu}]'
    same "$(rows in | cut -d, -f1,5)" 'A Folded Name,9' Flow,f@example.edu 'Zoë "Z" Ash,7' submission_2,
}

@test "sites: plain files, a folder or an archive for each student, and --one" {
    put class/file.lua.txt "$FIRST"
    put class/folder/ai.lua "$NEEDS_UTIL"
    put class/folder/util.lua "-- require 'ai'"$'\n'"$UTIL"
    put class/named/player.lua "$FIRST"
    put class/named/draft.lua "$BAD"
    put class/unclear/a.lua "$FIRST"
    put class/unclear/b.lua "$FIRST"
    put class/copier.lua 'require "file"'
    put class/notes.txt hello
    mkdir class/empty && pack class/packed.zip class/folder
    tar -c -z -f class.tar.gz class
    for class in class class.tar.gz; do
        same "$(rows $class | cut -d, -f1,4)" copier,error empty,missing file,ok folder,ok named,ok packed,ok unclear,error
    done
    [[ $(grade class 2>&1) == *"skipped notes.txt: not a submission"*"cannot tell which file is the player"* ]]
    same "$(rows --one class/folder/ class/empty class/packed.zip | cut -d, -f1,4)" empty,missing folder,ok packed,ok
    same "$(rows class/folder/ai.lua class/packed.zip | cut -d, -f1,4)" ai,ok packed,ok
}

@test "sites: the teacher's own files are not students, and a small class is not one project" {
    put one/player.lua "$FIRST"
    put two/report.pdf '%PDF'
    for _ in 1 2; do
        same "$(rows . --html pages --resume kept | cut -d, -f1,4)" one,ok two,missing
    done
    zip -q -r class.zip one two
    same "$(rows class.zip | cut -d, -f1,4)" one,ok two,missing
}

@test "sites: the handout, a report or a header is not mistaken for the player" {
    put class/one/bot.lua "$FIRST"
    grade --handout -o class/one/handout.lua
    same "$(rows --one class/one)" one,10,10,ok,,false
    put canvas/typed_1003_text.html '<p>sorry</p>'
    [[ $(grade canvas -f csv) == *typed,0,10,missing,1003*"only others such as text.html"* ]]
    for file in one/{player.c,player.h,player.pdf} two/{bot.py,README.md}; do put "programs/$file" x; done
    same "$(grade programs --run 'sh {}' --list -f csv | grep ,player, | cut -d, -f1,5)" one,player.c two,bot.py
    put pair/ann.py x && put pair/bob.txt x && pack pair.zip pair
    same "$(grade pair.zip --run 'sh {}' --list -f csv | cut -d, -f1)" student ann bob
}

@test "sites: --unpack gives the folders in which the pages' commands run" {
    put in/studentone_LATE_1001_51_player-1.lua.txt "$NEEDS_UTIL"
    put in/studentone_LATE_1001_52_util-2.lua "$UTIL"
    put 'in/studentone_1002_53_..\..\up.lua' "$FIRST"
    pack class.zip in
    grade class.zip --unpack work
    same "$(find work -type f | sort)" work/studentone-1001/{player,util}.lua work/studentone-1002/up.lua
    grade class.zip -o grades.json --html pages
    [ -e pages/studentone-1001.html ]
    trial() { jq -j ".students[0].tests[0].trials[1].$1" "$BATS_TEST_TMPDIR/grades.json"; }
    same "$(cd work/studentone-1001 && eval "$(trial replay)" | grep ^moves)" "$(trial record | grep ^moves)"
    run -2 grade class.zip --unpack work
    [[ $output == *"work already exists"* ]]
}

@test "sites: files as students save them are read, or the cause is named" {
    mkdir class
    printf '\xef\xbb\xbf%s\r\n' "$FIRST" >class/bom.lua
    iconv -t UTF-16 <<<"$FIRST" >class/wide.lua
    put class/curly.lua 'function move(g) return “d3” end'
    printf '\x7fELF\0\1\2' >class/binary.lua
    : >class/blank.lua
    truncate -s 1G class/huge.lua
    same "$(rows class | cut -d, -f1,4)" binary,error blank,error bom,ok curly,error huge,error wide,ok
    run -0 grade class
    [[ $output == *curly.lua:1:*curly* && $output == *"larger than the limit"* ]]
}

@test "sites: no entry lands outside, and no link leads to the rubric" {
    mkdir -p work/in/spy && cd work
    rubric "$PLAYS"
    put in/a.lua "$FIRST"
    put in/b.lua "$FIRST"
    ln -s "$PWD/in/a.lua" in/spy/player.lua
    tar -c -P -f class.tar -C in --transform "s|^a|../../up|;s|^b|$BATS_TEST_TMPDIR/root|" a.lua b.lua spy
    run -0 rows class.tar
    [[ $output == *spy,0,10,missing*up,10,10,ok* ]]
    [[ $(rows in) == *spy,0,10,missing* ]]
    same "$(find "$BATS_TEST_TMPDIR" -name up.lua -o -name root.lua)" ''
}

@test "sites: an archive past its limits is refused, and a student's archive affects only their own grade" {
    mkdir big class nest
    truncate -s 300M big/video.mp4
    tar -c -S -f class/big.tar -C big .
    put nest/player.lua "$FIRST"
    for _ in 1 2 3 4 5; do pack next.zip nest && rm nest/* && mv next.zip nest/inner.zip; done
    mv nest/inner.zip class/nested.zip
    put class/good.lua "$FIRST"
    run -0 grade class -f csv
    [[ $output == *big,0,10,error*"limit of 256 MB"*good,10,10,ok*nested,0,10,error*nested\ more* ]]

    truncate -s 5G big/video.mp4
    tar -c -S -f huge.tar -C big .
    run -2 grade huge.tar
    [[ $output == *"huge.tar: the archive unpacks to more than the limit of 4096 MB"* ]]
    yes class/good.lua | head -n 100001 | tar -c -T - | gzip -1 >many.tgz
    run -2 grade many.tgz
    [[ $output == *"limit of 100000 entries"* ]]
    tar -c -z class | head -c 200 >cut.tgz
    run -2 grade cut.tgz
    [[ $output == *"cut.tgz: the archive cannot be read"* ]]
}

canvas_class() {
    put in/onestudent_1001_51_player.lua "$FIRST"
    put in/onestudent_1002_52_player.lua "$BAD"
    put in/fourstudent_1004_53_player.lua "$FIRST"
    put roster.csv 'Student,ID,SIS Login ID,Section,Essay (3000),Reversi (3001),Final Score
    Points Possible,,,,5.00,20.00,(read only)
"One, Student",1001,one,A,4,,80
"One, Student",1002,uno,A,4,,80
"Tréé, Student",1003,three,=A,4,,80
"Four, Student",1004,four,A,4,EX,80'
}

@test "roster: Canvas's export comes back with one column filled in, and the absent are missing" {
    canvas_class
    same "$(rows in --roster roster.csv | cut -d, -f1-5)" 'Tréé, Student,0,10,missing' \
        fourstudent,10,10,ok,1004 onestudent,10,10,ok,1001 onestudent,0,10,illegal,1002
    run -0 --separate-stderr grade in --roster roster.csv -f canvas
    same "$output" 'Student,ID,SIS Login ID,Section,Reversi (3001)' 'Points Possible,,,,20.00' \
        '"One, Student",1001,one,A,20' '"One, Student",1002,uno,A,0' \
        "\"Tréé, Student\",1003,three,'=A,0" '"Four, Student",1004,four,A,EX'
    [[ $stderr == *"scaled from the rubric's 10 points to the roster's 20" ]]
    run -0 --separate-stderr grade in --roster roster.csv -f canvas --column Bonus
    same "$(head -n 3 <<<"$output")" 'Student,ID,SIS Login ID,Section,Bonus' 'Points Possible,,,,10' '"One, Student",1001,one,A,10'
}

@test "roster: grades already given stay, and a roster that would damage the gradebook is refused" {
    canvas_class
    sed 's/,4,,80/,4,17.50,80/' roster.csv >graded.csv
    echo Total,,,,16,52.50 >>graded.csv
    same "$(grade in --roster graded.csv -f canvas | tail -n +3 | sed 's/.*,//')" 20 0 17.50 EX
    run -2 grade in --roster roster.csv -f canvas --column 'Final Score'
    [[ $output == *"roster.csv: the maximum of 'Final Score' is '(read only)', which is not a number"* ]]
    put other/LATE_anon_aB3x9_55_player.lua "$FIRST"
    run -2 grade other --roster roster.csv -f canvas
    [[ $output == *"roster.csv: no submission matches it"* ]]
    grade in other -o grades.json
    run -0 game-grade --merge grades.json --roster roster.csv -f canvas
    [[ $output == *"anon aB3x9 matches no one"* ]]
}

@test "roster: it reads the same as spreadsheets save it" {
    canvas_class
    grade in --roster roster.csv -f canvas >clean.csv
    { printf '\xef\xbb\xbfMy class\r\n\r\n' && sed 's/$/\r/' roster.csv && printf ',,,\r\n'; } >1.csv
    sed 's/,\([^ ]\)/;\1/g; s/,\([^ ]\)/;\1/g; s/;,/;;/g; s/"//g' roster.csv >2.csv
    tr ';' '\t' <2.csv | iconv -t UTF-16 >3.csv
    iconv -t WINDOWS-1252 roster.csv >4.csv
    for saved in [1-4].csv; do grade in --roster "$saved" -f canvas | diff - clean.csv; done
    { sed 's/,100\([0-9]\),/,100\1.0,/' roster.csv && head -n 1 roster.csv && echo Total,,,,16; } >summed.csv
    same "$(rows in --roster summed.csv)" "$(rows in --roster roster.csv)"
    put open.csv $'name\n"One'
    : >empty.csv
    run -2 grade in --roster open.csv
    [[ $output == *"open.csv: a quotation mark in row 2 is never closed" ]]
    run -2 grade in --roster empty.csv
    [[ $output == *"empty.csv: the roster lists no students" ]]
}

@test "roster: Moodle's worksheet is filled in, for teams too and in another language" {
    put 'in/Student One_2001_assignsubmission_file/player.lua' 'error("<b>")'
    put 'in/Red team_2_assignsubmission_file/player.lua' "$FIRST"
    put sheet.csv 'Identifier,"Full name",Group,Grade,"Maximum Grade","Last modified (grade)","Feedback comments"
"Participant 2001","Student One",,,10.00,-,
"Participant 2","Student Two",,,10.00,-,Mine
"Participant 2003","Student Three","Red team",,10.00,-,
"Participant 2004","Student Four","Red team",,10.00,-,'
    same "$(grade in --roster sheet.csv -f moodle)" \
        'Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments' \
        'Participant 2001,Student One,,0,10.00,-,"error: player.lua:1: &lt;b&gt;. plays: 0 of 10"' \
        'Participant 2,Student Two,,0,10.00,-,Mine' \
        'Participant 2003,Student Three,Red team,10,10.00,-,ok. plays: 10 of 10' \
        'Participant 2004,Student Four,Red team,10,10.00,-,ok. plays: 10 of 10'
    put blatt.csv $'ID,Vollständiger Name,Status,Bewertung\nTeilnehmer/in2001,Anders Benannt,,'
    run -2 grade in --roster blatt.csv -f moodle
    run -0 --separate-stderr grade in --roster blatt.csv -f moodle --column Bewertung
    [ "${lines[1]}" = 'Teilnehmer/in2001,Anders Benannt,,0' ]
    [[ $stderr == *"Red team 2 matches no one on the roster"* ]]
}

@test "roster: bare names, and names in two columns, match files by name or login" {
    put class/alumno-uno.lua "$FIRST"
    put class/two.lua "$FIRST"
    put names.txt $'Uno, Alumno\ntwo\nStudent Three'
    put sheet.csv $'First Name,Last Name,Email\nAlumno,Uno,x@example.edu\nStudent,Deux,two@example.edu\nStudent,Three,'
    same "$(rows class --roster names.txt | cut -d, -f1,4)" 'Student Three,missing' alumno-uno,ok two,ok
    same "$(rows class --roster sheet.csv | grep -c ,missing,)" 1
}

@test "roster: matching is not quadratic in the number of names" {
    mkdir class
    seq -f 'Student %g' 30000 >names.txt
    awk '{ file = "class/student-" $2 ".lua"; print "return" >file; close(file) }' names.txt
    (ulimit -t 10 && grade class --roster names.txt --list -f csv >list.csv 2>warnings)
    [ ! -s warnings ]
    [ "$(grep -c ,player, list.csv)" = 30000 ]
}

@test "roster: a title above bare names is not a student, and names with numbers are not titles" {
    put class/ann-lee.lua "$FIRST"
    for title in 'Period 3' 'Class roster' $'Mr. Ray\'s students\n' 'Present:'; do
        put names.csv "$title"$'\nAnn Lee,1001\nBo Wu,1002'
        same "$(rows class --roster names.csv | cut -d, -f1,4,5)" 'Bo Wu,missing,1002' ann-lee,ok,
    done
    put teams.txt $'Team 1\nTeam 2\nAnn Lee'
    same "$(rows class --roster teams.txt | grep -c ,missing,)" 2
}

@test "sites: numbers in a Blackboard title or username do not make it Canvas" {
    local stamp=attempt_2026-03-01-10-00-00
    for title in Week_1_2_AI week_1_2 HW_1 hw_1; do
        put "$title/${title}_501_${stamp}_player.lua" "$FIRST"
        put "$title/${title}_502_${stamp}_player.lua" "$BAD"
        [ $title != hw_1 ] || put "$title/${title}_501_$stamp.txt" 'Name: 501 (501)'
        same "$(rows $title | cut -d, -f2,5)" 10,501 0,502
    done
    put "canvas/mal_1001_51_ann_${stamp}_player.lua" "$FIRST"
    same "$(rows canvas)" mal,10,10,ok,1001,false
}

@test "player: a leftover file that defines nothing graded is not a candidate" {
    put in/ann/bot.lua "$FIRST" && put in/ann/old_util.lua 'function helper() end'
    put in/bo/bot.lua 'function move(' && put in/bo/draft.lua "$FIRST"
    same "$(rows in | cut -d, -f1,4)" ann,ok bo,error
}

@test "sites: a glob over a download's folders is the download" {
    put 'moodle/Ann Lee_2001_assignsubmission_file/player.lua' "$FIRST"
    put 'moodle/Bo Wu_2002_assignsubmission_file_/src/player.lua' "$BAD"
    same "$(rows moodle/*)" 'Ann Lee,10,10,ok,2001,false' 'Bo Wu,0,10,illegal,2002,false'
    same "$(rows moodle/*/)" "$(rows moodle)"
    put export/submission_1/player.lua "$FIRST"
    put export/submission_metadata.yml $'submission_1:\n  :submitters:\n  - :name: Cy\n    :sid: 7'
    same "$(rows export/*)" Cy,10,10,ok,7,false
    put cs_101_1_class/di.lua "$FIRST" && put cs_101_2_class/ed.lua "$FIRST"
    same "$(rows cs_* | cut -d, -f1)" di ed
}
