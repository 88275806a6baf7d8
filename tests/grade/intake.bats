#!/usr/bin/env bats
# game-grade: whose each file is, which file is the player, and what one upload may cost the rest.
# shellcheck disable=SC2154 # run sets stderr
load grade

UTIL='return { first = function(g) return g:moves()[1] end }'
BAD='function move(g) return "z9" end'

# roles ARGUMENT...: student,role,file for each line of --list.
roles() {
    grade --list -f json "$@" | jq -r '.[] | [.student, .role, .file] | join(",")'
}

@test "intake: nothing in one student's upload changes another's row, on any site" {
    python3 "$ROOT/tests/grade/downloads.py" "${GAMEBOX_SEED:-1}" 6
}

@test "intake: a name that fits two sites belongs to the site that wrote its start" {
    put one/bob_1002_52_HW_ann_attempt_2026-03-01-10-00-00_player.lua "$FIRST"
    same "$(rows one)" bob,10,10,ok,1002,false
    put short/ann_11_51_player.lua "$FIRST"
    put short/bob_12_52_11_99_player.lua "$BAD"
    same "$(rows short)" ann,10,10,ok,11,false bob,0,10,illegal,12,false
    for name in ann bob cy_1_2_x; do put "plain/$name.lua" "$FIRST"; done
    same "$(rows plain | cut -d, -f1,5)" ann, bob, cy_1_2_x,
    pack gradebook_2026_101_HW.zip short
    same "$(rows gradebook_2026_101_HW.zip)" "$(rows short)"
}

@test "intake: a glob over a download gives the download's students" {
    put in/ann_1001_51_player.lua "$FIRST"
    put in/ann_1001_52_report.pdf '%PDF'
    put in/bob_1002_53_code.zip damaged
    put project/player.lua "$FIRST"
    pack in/cy_1003_54_code.zip project
    same "$(rows in/* | cut -d, -f1,4)" ann,ok bob,error cy,ok
    same "$(rows in/cy_1003_54_code.zip)" cy,10,10,ok,1003,false
}

@test "intake: Blackboard's usernames stay apart, and only a receipt's list of files claims one" {
    local stamp=2026-03-01-10-00-00
    put "bare/HW_1_ann_lee_attempt_${stamp}_a.lua" "$FIRST"
    put "bare/HW_1_bo_lee_attempt_${stamp}_a.lua" "$BAD"
    same "$(rows bare | cut -d, -f1,4)" ann_lee,ok bo_lee,illegal

    put in/f00d.lua "$FIRST"
    put "in/TP_aa_tentative_$stamp.txt" $'Nom : Al Aa (aa)\nCommentaires :\nx: y\nNom du fichier : f00d.lua\n\nFichiers :\nAucun'
    put "in/TP_zz_tentative_$stamp.txt" $'Nom : Zed Zz (zz)\n\nFichiers :\n\tNom original : joué.lua\n\tNom du fichier : f00d.lua\n'
    same "$(roles in | grep -v ,skipped,)" 'Al Aa,missing,' 'Zed Zz,player,joué.lua'

    for name in ann bob; do put "dated/cs_hw_${name}_${stamp}_a.lua" "$FIRST"; done
    [ "$(rows dated | wc -l)" = 2 ]
}

@test "intake: an archive is one project only if nothing in it could be a classmate's player" {
    put two/ann.lua "require 'bob' $FIRST"
    put two/bob.lua "$FIRST"
    put named/player.lua "$FIRST"
    put named/bob.lua 'error("no")'
    put project/bot.lua "require 'lib.util' $FIRST"
    put project/lib/util.lua "$UTIL"
    put project/README.md hello
    for name in two named project; do pack "$name.zip" "$name"; done
    same "$(rows two.zip | cut -d, -f1)" ann bob
    same "$(rows project.zip)" project,10,10,ok,,false
    run -0 --separate-stderr grade named.zip -f csv
    [[ ${#lines[@]} == 3 && $stderr == *"named.zip is read as a class"*--one ]]
}

@test "intake: the player is found by compiling, whatever strings and comments say" {
    local uses='function move(g) return util.first(g) end' i=0
    while IFS= read -r line; do
        i=$((i + 1))
        put "class/$i/bot.lua" "$line $uses"
        put "class/$i/util.lua" "local _, _ = 'require \"bot\"', 'bot' --[==[ ]] require 'bot' ]==] $UTIL"
    done <<END
local _, util = "--[[", require "util"
local util = require --[[ here ]] [==[util]==]
local _, util = pcall(require, '\x75til')
local load_module = require; local util = load_module "util"
for _, name in ipairs { "util" } do _G[name] = require(name) end
local t = { $(seq -s , -f '"k%g"' 300) } local util = require "util"
END
    same "$(rows class | cut -d, -f4 | uniq -c | tr -s ' ')" ' 6 ok'
    cp class/1/* . && same "$(rows bot.lua)" bot,10,10,ok,,false

    put own/bot.lua "package.path = './lib/?.lua;' .. package.path; local util = require 'util' $uses"
    put own/lib/util.lua 'return require "ai"'
    put own/ai/init.lua "$UTIL"
    same "$(rows --one own/bot.lua own)" bot,10,10,ok,,false own,10,10,ok,,false

    put broken/zbot.lua 'local util = require "util" function move(g'
    put broken/util.lua "$UTIL"
    [[ $(grade --one broken -f csv) == *,error,*zbot.lua:* ]]
}

@test "intake: no source makes finding modules slow" {
    mkdir -p class/ann
    put class/ann/util.lua "$UTIL"
    # Lua's compiler is quadratic in the first, and its output in the second.
    python3 -c "print('x = a' + ' or a' * 700000)" >class/ann/chain.lua
    python3 -c "print('local s <const> = \"' + 's' * 1000000 + '\"' + ' f = function() return s end' * 90000)" >class/ann/long.lua
    for i in $(seq 5); do cp class/ann/chain.lua "class/ann/chain$i.lua"; done
    (ulimit -t 20 && grade class class/ann/long.lua --list >list)
    grep -q '^ann ' list
}

@test "intake: the rubric, its scripts and links to them cannot be required" {
    put ours.lua 'require "inner" require "shared"'
    put inner.lua 'function worth() return 7 end'
    put shared.lua 'return 7'
    put rival.lua "$FIRST"
    ln -s . here
    rubric "{ name = 'w', points = 10, call = 'worth', reference = 'ours.lua' }" \
        "{ name = 'm', points = 0, opponent = 'rival.lua', games = 2, hidden = true }"
    for module in ours inner rival rubric here.inner shared; do
        put "uses_$module.lua" "require '$module' function worth() return 7 end"
    done
    same "$(rows --only w uses_*.lua ours.lua | grep ,ok, | cut -d, -f1)" ours uses_shared
    same "$(rows --only w uses_ours.lua | cut -d, -f4)" error
    mv uses_ours.lua player.lua
    same "$(rows --only w --one . | cut -d, -f4)" error
}

@test "intake: a file's name is only a name in a replay" {
    put 'class/a/gtp:touch ran;.lua' "$BAD"
    put 'class/b/x.lua:depth=1.lua' "$BAD"
    same "$(roles class)" 'a,player,gtp_touch ran;.lua' b,player,x.lua_depth=1.lua
}

@test "intake: --list accounts for every file and every row of the roster" {
    put in/ann_1001_51_player.lua "$FIRST"
    put in/ann_1001_52_report.pdf x
    put in/.DS_Store x
    put in/notes.txt x
    put in/roster.csv $'My class\n\nStudent,ID,Section\nPoints Possible,,\nAnn,1001,"A\nB"\nBob,1002,A\nTotal,,'
    same "$(grade in --roster in/roster.csv --list -f csv | cut -d, -f1,4-)" student,role,file,from \
        'Bob,missing,,nothing was handed in' ann,player,player.lua,ann_1001_51_player.lua \
        ann,unused,,ann_1001_52_report.pdf ',skipped,"a hidden, backup or system file",.DS_Store' \
        ,unused,,notes.txt ",skipped,\"the run's own rubric, roster or output\",roster.csv" \
        ',skipped,My class,in/roster.csv:1' ',skipped,Points Possible,in/roster.csv:4' \
        ann,roster,Ann,in/roster.csv:5 Bob,roster,Bob,in/roster.csv:7 ,skipped,Total,in/roster.csv:8
}

@test "intake: a submission past the limits is never copied, however the download is packed" {
    mkdir big in outer
    truncate -s 12M big/{1,2,3}.lua
    pack in/ann_1001_51_code.zip big
    ln big/1.lua in/bob_1002_52_a.lua && ln big/1.lua in/bob_1002_53_b.lua && ln big/1.lua in/bob_1002_54_c.lua
    truncate -s 300M video.mp4
    tar -c -S -f in/cy_1003_55_code.tar video.mp4
    put in/zed_1004_56_player.lua "$FIRST"
    pack outer/submissions.zip in && pack wrapped.zip outer
    for download in in outer/submissions.zip wrapped.zip; do
        same "$(ulimit -f 1000 && rows $download | cut -d, -f1,4)" ann,error bob,error cy,error zed,ok
    done
}

@test "intake: temporary files are in TMPDIR, and a signal removes them" {
    put class/ann.sh 'mkdir -p locked/in && chmod 500 locked && touch started && sleep 60'
    rubric "$PLAYS"
    TMPDIR=$PWD/absent run -2 grade class/ann.sh -f csv
    [[ $output == *"/absent: cannot create a temporary file"* ]]
    mkdir temporary
    for signal in INT TERM; do
        TMPDIR=$PWD/temporary env --default-signal \
            game-grade reversi -r rubric.lua class --run 'sh {}' --trust -o out.csv &
        until [ -n "$(find temporary -name started 2>/dev/null)" ]; do sleep 0.05; done
        kill -"$signal" $!
        wait $! || ended=$?
        [ "$(kill -l "$ended")" = "$signal" ]
        same "$(find . -path './temporary/*' -o -name '.gamebox*' -o -name out.csv)" ''
    done
}

@test "intake: a large export is read in linear time, and with metadata of any size" {
    python3 - <<'END'
import zipfile
with zipfile.ZipFile("gradescope.zip", "w") as a, zipfile.ZipFile("blackboard.zip", "w") as b:
    for i in range(6000):
        a.writestr(f"export/submission_{i}/player.lua", "")
        b.writestr(f"HW_u{i}_attempt_2026-03-01-10-00-00_player.lua", "")
        b.writestr(f"HW_u{i}_attempt_2026-03-01-10-00-00.txt", f"Name: Student {i} (u{i})\n")
    a.writestr("export/submission_metadata.yml", "".join(
        f"submission_{i}:\n  :submitters:\n  - :name: Student {i}\n  :results: {'x' * 3000}\n" for i in range(6000)))
END
    for download in gradescope.zip blackboard.zip; do
        [ "$(ulimit -t 20 && grade $download --list -f csv | grep -c '^Student .*,player,')" = 6000 ]
    done
}
