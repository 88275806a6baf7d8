-- Uses every function of the module, as release 1.1.0 has it.
local gamebox = require "gamebox"
assert(gamebox.version:find("^%d+%.%d+%.%d+"))

local game, rival = gamebox.new("dots", { size = "3x3", seed = 1 }), gamebox.player("advanced")
while not game:over() do game:play(rival(game)) end
assert(#game:history() == 12 and game:score(1) + game:score(2) == 4)

local position = "0,0,0,0,0,1,20/3,0,0,2,0,1,21 1"
game = gamebox.new("mancala", position)
assert(gamebox.position(game) == position)
local value, move, proven = gamebox.solve(game, { seconds = 60 })
assert(value == -6 and move == 6 and proven)
assert(select(2, gamebox.solve(game, { depth = 1 })) == 6)

local grid, judge = gamebox.task("sudoku-solve", ".241142341322314", { seed = 1 })
assert(not judge(grid))
grid[1][1] = 3
assert(judge(grid))
