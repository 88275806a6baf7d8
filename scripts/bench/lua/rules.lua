-- Reversi's rules in plain Lua, with the methods of the `game` API that a search needs. The board
-- has a border, moves are undone in place and the score is kept as it goes.

local EMPTY, BORDER, PASS = 0, 3, 0
local DIRECTIONS = { -11, -10, -9, -1, 1, 9, 10, 11 }

local Game = {}
Game.__index = Game

--- How many discs a move to the square would flip in one direction.
---@return integer
local function run_length(board, square, step, player)
  local other, count = 3 - player, 0
  square = square + step
  while board[square] == other do
    square, count = square + step, count + 1
  end
  return board[square] == player and count or 0
end

---@return boolean
local function captures(board, square, player)
  local other = 3 - player
  for i = 1, 8 do
    local step = DIRECTIONS[i]
    if board[square + step] == other and run_length(board, square, step, player) > 0 then
      return true
    end
  end
  return false
end

---@return boolean
local function can_move(board, player)
  for square = 12, 89 do
    if board[square] == EMPTY and captures(board, square, player) then return true end
  end
  return false
end

function Game:turn() return self.mover end
function Game:score(player) return self.discs[player] end
function Game:over() return not can_move(self.board, 1) and not can_move(self.board, 2) end

function Game:moves()
  local board, mover, moves = self.board, self.mover, {}
  for square = 12, 89 do
    if board[square] == EMPTY and captures(board, square, mover) then moves[#moves + 1] = square end
  end
  moves[1] = moves[1] or PASS
  return moves
end

function Game:play(square)
  local board, mover, discs, changed = self.board, self.mover, self.discs, {}
  if square ~= PASS then
    board[square], changed[1] = mover, square
    for i = 1, 8 do
      local step = DIRECTIONS[i]
      for distance = 1, run_length(board, square, step, mover) do
        board[square + distance * step] = mover
        changed[#changed + 1] = square + distance * step
      end
    end
    discs[mover], discs[3 - mover] = discs[mover] + #changed, discs[3 - mover] - #changed + 1
  end
  self.history[#self.history + 1], self.mover = changed, 3 - mover
end

function Game:undo()
  local board, discs, changed = self.board, self.discs, table.remove(self.history)
  local other, mover = self.mover, 3 - self.mover
  if changed[1] then
    board[changed[1]] = EMPTY
    for i = 2, #changed do board[changed[i]] = other end
    discs[mover], discs[other] = discs[mover] - #changed, discs[other] + #changed - 1
  end
  self.mover = mover
end

--- The game at a position in its one-line form.
---@param line string
return function(line)
  local board, discs = {}, { 0, 0 }
  for square = 1, 100 do board[square] = BORDER end
  for i = 0, 63 do
    local owner = ("XO"):find(line:sub(i + 1, i + 1), 1, true) or EMPTY
    board[12 + i // 8 * 10 + i % 8] = owner
    if owner ~= EMPTY then discs[owner] = discs[owner] + 1 end
  end
  local mover = line:sub(-1) == "X" and 1 or 2
  return setmetatable({ board = board, discs = discs, mover = mover, history = {} }, Game)
end
