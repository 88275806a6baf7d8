-- Calls every function and method of the module with a seeded jumble of arguments. Each call may
-- raise an error, but the interpreter must live, and the games must stay whole.
local gamebox = require "gamebox"

local maze, check = gamebox.task("maze-solve", "4x3")
local carving, check_carving = gamebox.task("maze-gen", "4x3")
local games = {}
for _, name in ipairs { "reversi", "mancala", "dots", "craps", "war" } do
  games[#games + 1] = gamebox.new(name, { seed = 1 })
end
local values = {
  0, 1, 2, 3, -1, 1.5, 0 / 0, math.huge, math.maxinteger, true, "", "d3", "a1-b1", "dots", "war",
  "maze-gen", "random", "3x3", "\0", ("x"):rep(5000), {}, { 1, 2 }, { { 1 } }, { seed = "x" },
  { size = 99 }, print, io.stdout, coroutine.create(print), maze, carving, table.unpack(games),
}
local functions = {
  gamebox.new, gamebox.position, gamebox.player, gamebox.task, gamebox.player "greedy", check,
  check_carving, function(game) return gamebox.solve(game, { depth = 1 }) end,
}
for _, object in ipairs { maze, carving, table.unpack(games) } do
  local methods, names = debug.getmetatable(object).__index, {}
  for name in pairs(methods) do names[#names + 1] = name end
  table.sort(names)
  for _, name in ipairs(names) do functions[#functions + 1] = methods[name] end
end

math.randomseed(1)
local function any() return values[math.random(#values + 1)] end
local succeeded = 0
for _ = 1, 60000 do
  local ok = pcall(functions[math.random(#functions)], any(), any(), any())
  succeeded = succeeded + (ok and 1 or 0)
end
assert(succeeded > 500)
assert(not pcall(games[1].at, games[2], 1, 1))
assert(not pcall(games[1].moves, io.stdout))
for _, game in ipairs(games) do assert(game:playout() <= 2) end

-- A copy outlives its original, and a finalizer may still use the module as the state closes.
local copy = gamebox.new("craps"):copy()
collectgarbage()
copy:play(1)
local rival = gamebox.player "random"
getmetatable("").last = setmetatable({}, { __gc = function() rival(copy:copy()) check {} end })
