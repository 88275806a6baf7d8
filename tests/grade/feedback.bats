#!/usr/bin/env bats
# game-grade --feedback: the zip for a course site, and the commands on its pages.
# shellcheck disable=SC2154 # run sets stderr
load grade

names() {
    python3 -c 'import sys, zipfile; print(*zipfile.ZipFile(sys.argv[1]).namelist(), sep="\n")' "$1"
}

# The distinct commands on a page.
commands() {
    python3 -c 'import html, re, sys
found = re.findall(r"command\">\n?([^<]*)<", open(sys.argv[1]).read())
print(*dict.fromkeys(map(html.unescape, found)), sep="\n")' "$1"
}

@test "feedback: Canvas's names keep the user and the file, and a page is one student's" {
    put in/leeann_1001_51_notes.txt hello
    put in/leeann_1001_52_player-1.lua "$FIRST"
    put in/chenbo_LATE_1002_53_player.lua 'function move(g) error("BO" .. "SECRET") end'
    put in/typed_1003_text.html '<p>sorry</p>'
    put roster.csv $'Student,ID,Section\n"Lee, Ann",1001,A\n"Chen, Bo",1002,A\nTyped,1003,A\nGone,1004,A'
    put adjust.csv $'id,points,comment\n1002,3,Good write-up'
    rubric "$PLAYS" "{ name = 'closed', points = 1, hidden = true, position = 'f5 f6 e6 f4', accept = 'g7' }"
    options=(--roster roster.csv --late-penalty 10 --adjust adjust.csv)
    run -0 --separate-stderr grade in "${options[@]}" --feedback out.zip -o grades.json
    [[ $stderr == *"no page for 2 "*"Gone; Typed"* ]]
    same "$(names out.zip)" chenbo_LATE_1002_53_feedback.html leeann_1001_52_feedback.html
    unzip -q out.zip -d out
    for text in 'Chen, Bo' '1 day late' 'Adjusted by +3' 'Good write-up' BOSECRET; do
        grep -qF "$text" out/chenbo*
    done
    run -1 grep -E 'Chen|1002|BOSECRET|write-up|g7|f6|href=|src=' out/leeann*

    game-grade --merge grades.json --feedback merged.zip >/dev/null
    cmp out.zip merged.zip
    run -2 grade in --reveal --feedback out.zip
    grade in --reveal -o revealed.json
    run -2 game-grade --merge revealed.json --feedback out.zip
    [[ $output == *"would show students the hidden tests"* ]]
    cmp out.zip merged.zip
}

@test "feedback: a Canvas group's page has no one member's adjustment" {
    put in/redteam_1001_51_player.lua "$FIRST"
    put roster.csv $'Student,ID,Section\n"Lee, Ann",1001,A\n"Chen, Bo",1002,A'
    put teams.csv $'team,id\nRed,1001\nRed,1002'
    put adjust.csv $'id,points,comment\n1001,-4,Did little'
    grade in --roster roster.csv --teams teams.csv --adjust adjust.csv --feedback out.zip \
        --html pages >/dev/null
    grep -q 'Did little' pages/redteam-1001.html
    unzip -p out.zip redteam_1001_51_feedback.html >page.html
    grep -q '<b>10</b> of 10' page.html
    run -1 grep -E 'Did little|Adjusted|<b>6</b>' page.html
}

@test "feedback: Moodle's names are the download's, in any locale; other work is named plainly" {
    put 'folders/Zoë Ng_2001_assignsubmission_file/src/player.lua' "$FIRST"
    put 'folders/Al_2002_assignsubmission_file_/player.lua' "$FIRST"
    put 'flat/Al_2002_assignsubmission_file_player.lua' "$FIRST"
    put plain/ann.lua "$FIRST"
    LC_ALL=C grade folders --feedback out.zip >/dev/null
    same "$(names out.zip)" 'Al_2002_assignsubmission_file_/feedback.html' \
        'Zoë Ng_2001_assignsubmission_file/feedback.html'
    grade flat --feedback out.zip >/dev/null
    same "$(names out.zip)" Al_2002_assignsubmission_file_feedback.html
    run -0 --separate-stderr grade plain --feedback out.zip
    [[ $stderr == *"only work from Canvas or Moodle"* ]]
    same "$(names out.zip)" ann.html
    pack download.zip flat
    run -2 grade download.zip --feedback download.zip
    same "$(names download.zip)" Al_2002_assignsubmission_file_player.lua
    run -2 grade plain --feedback /dev/full
}

@test "feedback: a teammate who uploaded nothing gets a page, wherever it can reach them" {
    put 'moodle/Al_2001_assignsubmission_file/player.lua' "$FIRST"
    put groups/Red_2002_assignsubmission_file/player.lua "$FIRST"
    put canvas/al_2001_51_player.lua "$FIRST"
    put plain/2001.lua "$FIRST"
    put sheet.csv $'Identifier,Full name,Grade,Maximum Grade\nParticipant 2001,Al,,10\nParticipant 2002,Bo_B,,10'
    put teams.csv $'team,id\nRed,2001\nRed,2002'
    grade moodle --roster sheet.csv --teams teams.csv --feedback out.zip -o grades.json
    same "$(names out.zip)" {Al_2001,'Bo B_2002'}_assignsubmission_file/feedback.html
    unzip -p out.zip 'Bo*' | grep -q 'handed in by Al'
    game-grade --merge grades.json --feedback merged.zip >/dev/null
    cmp out.zip merged.zip
    grade plain --teams teams.csv --feedback out.zip >/dev/null
    same "$(names out.zip)" 2001.html 2002-2002.html
    grade canvas --teams teams.csv --feedback out.zip >/dev/null
    same "$(names out.zip)" al_2001_51_feedback.html

    sed -i '1s/,Grade/,Group&/; s/,,/,Red,,/' sheet.csv # Moodle would read 2001 as another group's
    put adjust.csv $'student,points\nAl,-1'
    grade groups --roster sheet.csv --adjust adjust.csv --feedback out.zip >/dev/null
    same "$(names out.zip)" Red_2002_assignsubmission_file/feedback.html
}

@test "feedback: every command runs with the student's files and those that the page names" {
    put teacher/ours.lua 'function count(g) return #g:moves() end'
    put teacher/rivals/sly.lua "$FIRST"
    put teacher/secret-hw3.lua "return { tests = {
        { name = 'rival', points = 1, opponent = 'rivals/sly.lua', games = 2, opening = 2 },
        { name = 'no copies', points = 1, opponent = 'greedy', games = 2, withhold = { 'copy' } },
        { name = \"it's a count\", points = 1, call = 'count', reference = 'ours.lua', count = 2, opening = 4 },
        { name = 'closed', points = 1, opponent = 'random', games = 2, hidden = true } } }"
    put in/leeann_1001_51_player-1.lua "$FIRST function count() return -1 end"
    game-grade mancala -r teacher/secret-hw3.lua in --feedback out.zip >/dev/null
    unzip -p out.zip >page.html
    run -1 grep -e secret-hw3 -e ours.lua page.html
    same "$(grep -oP 'that needs \K[^<]*' page.html | sort -u)" 'the opponent&#39;s file rivals/sly.lua.' \
        'the rubric that was handed out, as handout.lua.'

    put home/player.lua "$(cat in/*)"
    game-grade mancala -r teacher/secret-hw3.lua --handout -o home/handout.lua
    cp -r teacher/rivals home
    commands page.html >home/commands
    [ "$(wc -l <home/commands)" = 4 ]
    cd home
    bash -e commands >results </dev/null
    [ "$(grep -c '^winner:' results)" = 2 ]
    grep -q '^no copies: ' results
    grep -q "^it's a count: 0 of 1" results
}

@test "feedback: so does a program's command, and one for an assignment of the course" {
    put teacher/files/lib.sh 'say() { echo no; }'
    put in/leeann_1001_51_main.sh '. ./lib.sh; say'
    put teacher/hw.lua "return { tests = { { name = 'short', points = 1, input = 'x', output = 'yes' },
        { name = 'long', points = 1, input = ('x'):rep(2000), output = 'yes' } } }"
    options=(-r teacher/hw.lua --with "$PWD/teacher/files/" --run 'sh {}' --trust)
    game-grade program "${options[@]}" in --feedback out.zip >/dev/null
    unzip -p out.zip >page.html
    run -1 grep teacher/ page.html
    grep -q 'needs a copy of each file in your teacher&#39;s folder files' page.html
    put home/main.sh "$(cat in/*)"
    cp -r teacher/files teacher/files/* home
    game-grade program "${options[@]}" --handout -o home/handout.lua
    run -0 bash -ec "cd home; $(commands page.html | sed 's/^game-grade.*/& --trust/')"
    [[ $output == no$'\n'*"long: 0 of 1"*"You printed:"*no* ]]

    game-grade minimax --starter course
    game-grade "$(sed -n 's/^ *game = "\(.*\)",/\1/p' course/rubric.lua)" -r course/rubric.lua \
        course/player.lua --only 1 --html pages >/dev/null
    command=$(commands pages/player.html | head -n 1)
    [[ $command == "game-grade "*" -r rubric.lua "* ]]
    (cd course/students && bash -ec "$command")
}
