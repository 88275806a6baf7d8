# The module gamebox, for plain Lua, and the methods that its games share with those of a match.
load ../common
load lua

# with_module STATEMENTS: what they print, with `gamebox` loaded.
with_module() {
    lua5.4 -l gamebox -e "$1" | tr '\t' ' '
}

@test "module: games follow the rules, several at a time, from options or a position" {
    need_module
    [ "$(with_module 'local reversi, mancala = gamebox.new "reversi", gamebox.new("mancala", { pits = 4 })
        reversi:play "d3" mancala:play(1)
        print(reversi:copy():score(1), reversi:at(4, 3), gamebox.position(mancala), mancala:budget() > 0.99)')" = \
        '4 1 0,5,5,5,1/4,4,4,4,0 1 true' ]
    [ "$(with_module 'print(gamebox.new("dots", { size = "5x3" }):size())')" = '5 3' ]
    [ "$(with_module 'print(gamebox.new("craps", { max_bet = 7 }):board().max_bet)')" = 7 ]
    [ "$(with_module 'print(#gamebox.new("mancala", { pits = 8 / 2 }):moves())')" = 4 ]
}

@test "module: a game from a record has its history, and so has a script that is given the game" {
    need_module
    mancala-play --pits 4 --moves '1 2' -m 0 >record
    echo 'function move(game) print(table.concat(game:history(), " ")) return game:moves()[1] end' >p.lua
    run -0 with_module 'local game = gamebox.new("mancala", io.open("record"):read "a")
        local player = gamebox.player "p.lua"
        game:play(3) player(game) game:undo() player(game)
        print(table.concat(game:history(), " "))'
    [ "$output" = $'1 2 3\n1 2\n1 2' ]
}

@test "module: Ctrl-C interrupts a search, and the interpreter goes on" {
    need_module
    # shellcheck disable=SC2016 # the shell that Lua starts expands it
    run -0 timeout -s KILL 20 lua5.4 -l gamebox -e 'print(pcall(function()
        local keyboard <close> = io.popen "sleep 0.3; kill -INT $PPID"
        gamebox.solve(gamebox.new "reversi")
    end))'
    [[ $output == false*interrupted* ]]
}

@test "module: players and dice give the game that the -play tool gives for that seed" {
    need_module
    for match in 'reversi random intermediate' 'craps random random' 'war random random' \
        "mancala $PLAYERS/random.lua beginner" "dots exec:$PLAYERS/exec_player.py greedy"; do
        read -r game first second <<<"$match"
        sides=(-1 "$first" -2 "$second")
        [ "$game" != craps ] || sides=(-1 "$first")
        with_module "local game = gamebox.new('$game', { seed = 5 })
            local players = { gamebox.player '$first', gamebox.player '$second' }
            while not game:over() do game:play(players[game:turn()](game)) end
            print(table.concat(game:history(), ' '))" >moves
        "$game-play" --new -s 5 "${sides[@]}" | field moves | diff - moves
    done
}

@test "module: solve agrees with the -solve tool" {
    need_module
    position='0,0,0,0,0,1,20/3,0,0,2,0,1,21 1'
    [ "$(with_module "print(gamebox.solve(gamebox.new('mancala', '$position')))")" = \
        "$(mancala-solve <<<"$position" | cut -f 2,3 | tr '\t' ' ') true" ]
    [ "$(with_module 'print((select(3, gamebox.solve(gamebox.new "reversi", { depth = 2 }))))')" = false ]
}

@test "module: the example scripts answer tasks, and wrong answers get their cause" {
    need_module
    [ "$(with_module "options = {}
        for _, task in ipairs { { 'sudoku-solve', 'easy' }, { 'maze-solve', '6x4' }, { 'maze-gen', '6x4' } } do
            dofile('$PLAYERS/' .. task[1] .. '.lua')
            local question, check = gamebox.task(task[1], task[2], { seed = 1 })
            collectgarbage()
            print((check {}), check((carve or solve)(question)))
        end")" = $'false true\nfalse true\nfalse true' ]
    [[ $(with_module 'local grid, check = gamebox.task("sudoku-solve", ".2411.2341.2231.")
        print(grid[1][2], check(grid))') == '2 false '?* ]]
}

@test "module: no argument, receiver or order of collection crashes the interpreter" {
    need_module
    lua5.4 -l gamebox "$ROOT/tests/lua/misuse.lua"
    run -1 lua5.4 -l gamebox -e 'gamebox.new "chess"'
    [[ $output == *"no game 'chess'"*reversi* ]]
    run -1 lua5.4 -l gamebox -e 'gamebox.new("dots", { sise = 3 })'
    [[ $output == *sise* ]]
    run -1 lua5.4 -l gamebox -e 'gamebox.solve(gamebox.new("dots", { size = 2 }), { time = 1 })'
    [[ $output == *"no option 'time'"*"depth seconds"* ]]
    run -1 lua5.4 -l gamebox -e 'gamebox.task("maze-gen", "2x2", { sed = 1 })'
    [[ $output == *"no option 'sed'"* ]]
    run -1 lua5.4 -l gamebox -e 'gamebox.new("mancala", { seed = 1 }, { pits = 3 })'
    run -1 lua5.4 -l gamebox -e 'gamebox.player "advnced"'
    [[ $output == *advnced*advanced* ]]
}

@test "module: the learner trains outside the sandbox, and wins inside it" {
    need_module
    cp "$PLAYERS"/td/*.lua .
    lua5.4 train.lua 800 >weights.lua
    game-match reversi player.lua beginner -n 40 -s 1 -q -f json >table
    jq -e '.[0] | .player == "player.lua" and .percent >= 70 and .faults == 0' table
}

@test "lua: history has the real moves and then the copy's own, without those undone" {
    [ "$(says reversi 'game:play "c3" local twin = game:copy() twin:play "d3" game:undo()
        print(table.concat(twin:history(), " "), #game:history())' --new --moves 'f5 d6')" = 'f5 d6 c3 d3 2' ]
    [ "$(says craps 'game:play(5) local rolled = #game:history() > 1 game:undo()
        print(rolled, #game:history())' --new)" = 'true 0' ]
    echo 'function move(game) print(table.concat(game:history(), " ")) return game:moves()[1] end' >p.lua
    mancala-play --new -1 p.lua -2 random -s 1 2>printed >record
    [[ $(field moves <record) == "$(tail -n 1 printed) "* && $(tail -n 1 printed | wc -w) -gt 5 ]]
}

@test "lua: in War the history holds only the player's own moves" {
    echo 'local own = {}
        function move(game)
            assert(table.concat(game:history(), " ") == table.concat(own, " "))
            own[#own + 1] = game:moves()[1]
            return own[#own]
        end' >p.lua
    [ "$(war-play --new -1 p.lua -2 random --rounds 30 -s 1 | field end)" = normal ]
}

@test "lua: a playout leaves the game alone, is fair, and is charged in steps and calls" {
    # In 2x2 Dots the second player always closes the one box.
    [ "$(says dots 'local key, before = game:key(), game:steps()
        print(game:playout(), game:key() == key, #game:history(), game:steps() - before >= 4 * 6)' -z 2)" = '2 true 0 true' ]
    # Random Reversi is won by black 45 times in 100.
    near "$(says reversi 'local wins = 0 for _ = 1, 2000 do wins = wins + game:playout() % 2 end print(wins)' --new)" 905 80
    ends timeout 'function move(game) while true do game:playout() end end'
    echo 'function run(game) game:playout() return 1 end' >p.lua
    for calls in 3:0 4:1; do
        echo "return { rules = { size = 2 }, tests = { { name = 'few', points = 1, call = 'run', expect = 1, calls = ${calls%:*} } } }" >rubric.lua
        [ "$(game-grade dots -r rubric.lua p.lua -f json | jq '.students[0].score')" = "${calls#*:}" ]
    done
}

@test "lua: steps used and left add up to the limit" {
    [ "$(says reversi 'for _ = 1, 5000 do end local used, left = game:steps() print(used > 5000, used + left)' \
        --new --steps 90000)" = 'true 90000' ]
}

@test "lua: mobility in Reversi, and the boxes beside a line in Dots" {
    [ "$(says reversi 'game:play "f5" print(game:mobility(1), game:mobility(2), (pcall(game.mobility, game, 3)))' --new)" = '3 3 false' ]
    [ "$(says dots 'for _, line in ipairs { "a1-b1", "b2-b3", "b2-c2", "c2-c3" } do
            for _, box in ipairs(game:boxes(line)) do io.write(box[1], ",", box[2], " ") end io.write "/ "
        end print((pcall(game.boxes, game, "c3-d3")), (pcall(game.boxes, game, "x")))' -z 3)" = \
        '1,1 / 1,2 2,2 / 2,1 2,2 / 2,2 / false false' ]
}
