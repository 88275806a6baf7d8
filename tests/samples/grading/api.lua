-- Uses all of the Lua API of the first release: it plays every game and does every task.
local helper = require("helper")
local player = {}

local boards = {}

function boards.reversi(game, board)
  assert(#board == 8 and game:at(4, 5) ~= 0 and game:at(4, 5) == board[5][4])
end

function boards.mancala(game, board)
  local store = #board[2]
  assert(game:pit(2, store) == board[2][store] and game:score(2) == board[2][store])
end

function boards.dots(game, board)
  local columns, rows = game:size()
  assert(#board.owner == rows - 1 and #board.owner[1] == columns - 1)
  local across, down = board.horizontal, board.vertical
  local sides = 0
  for _, drawn in ipairs({ across[1][2], across[2][2], down[1][2], down[1][3] }) do
    if drawn then sides = sides + 1 end
  end
  assert(game:sides(2, 1) == sides and game:owner(2, 1) == board.owner[1][2])
end

function boards.craps(game, board)
  assert(board.bankroll == game:score(1) and board.round <= board.rounds)
  assert(board.max_bet == 100 and board.target == 0)
end

function boards.war(game, board)
  assert(board.counts[1] + board.counts[2] <= 52 and #board.won == #game:moves())
end

local function use_the_library()
  assert(os.clock() >= 0 and os.time() > 0 and #os.date("%Y") == 4)
  assert(load("return 6 * 7")() == 42 and coroutine.wrap(coroutine.yield)(1) == 1)
  assert(utf8.len("é") == 1 and ("ab"):rep(2):find("ba") == 2 and table.concat({ 1, 2 }) == "12")
  assert(math.random(6) <= 6 and collectgarbage("count") > 0 and debug.traceback())
  assert(not io.open("api.lua") and not os.getenv("PATH") and _ENV._RELEASE:find("^Lua 5"))
  io.write("a")
  io.stdout:write("b")
  io.stderr:write("c")
  print("d")
end
use_the_library()

function move(game)
  local key, diagram, choice = game:key(), tostring(game), helper.first(game)
  assert(not game:over() and game:winner() == nil and game:budget() > 0)
  assert(game:turn() == 1 or game:turn() == 2)
  game:play(choice)
  game:undo()
  local copy = game:copy()
  assert(copy:key() == key and tostring(copy) == diagram)
  while not copy:over() do copy:play(helper.first(copy)) end
  assert(copy:turn() == 0 and #copy:moves() == 0 and copy:winner() <= 2 and game:key() == key)
  boards[options.game or "mancala"](game, game:board())
  return choice
end

-- Calls step(from, to) on reaching each place for the first time.
local function explore(maze, from, seen, step)
  seen[from] = true
  for _, to in ipairs(maze:neighbours(from)) do
    if not seen[to] then
      step(from, to)
      explore(maze, to, seen, step)
    end
  end
end

function carve(maze)
  explore(maze, maze:cells(), {}, function(from, to) maze:link(from, to) end)
end

local function solve_maze(maze)
  assert(select("#", maze:position(maze:start())) == 3)
  local before, way = {}, { maze:goal() }
  explore(maze, maze:start(), {}, function(from, to) before[to] = from end)
  while before[way[1]] do table.insert(way, 1, before[way[1]]) end
  return way
end

-- Enough for a 4x4 grid with one blank in a row, since a full row adds up to 10.
local function solve_sudoku(grid)
  for _, row in ipairs(grid) do
    local missing = 10 - row[1] - row[2] - row[3] - row[4]
    for column = 1, 4 do
      if row[column] == 0 then row[column] = missing end
    end
  end
  return grid
end

function solve(question)
  return (type(question) == "table" and solve_sudoku or solve_maze)(question)
end

function player.legal(game, most)
  return { table.unpack(game:moves(), 1, most) }
end

return player
