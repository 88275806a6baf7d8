-- A Reversi evaluation that can be learned: a weighted sum of features, squashed to lie between
-- -1 (white wins) and 1 (black wins). train.lua finds the weights, and player.lua plays by them.

local evaluate = {}

-- Squares that are alike by symmetry share a feature: 1 is the corners, 2 the edges beside them...
local QUARTER = { { 1, 2, 3, 4 }, { 2, 5, 6, 7 }, { 3, 6, 8, 9 }, { 4, 7, 9, 10 } }
local MOBILITY = 11
local SIGN = { [0] = 0, 1, -1 } -- by a square's owner

evaluate.FEATURES = 11
evaluate.PHASES = 4 -- a disc is worth more late in the game, so each phase has its own weights

---@alias Weights number[][] by phase, then feature

--- How far black leads white in each kind of square, and in moves.
---@param game Reversi
---@return number[] features
---@return integer phase
function evaluate.features(game)
  local features = { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }
  local board = game:board()
  local side = #board
  for row, owners in ipairs(board) do
    local kinds = QUARTER[math.min(row, side + 1 - row)]
    for column = 1, side // 2 do
      local kind = kinds[column]
      features[kind] = features[kind] + SIGN[owners[column]] + SIGN[owners[side + 1 - column]]
    end
  end
  features[MOBILITY] = (game:mobility(1) - game:mobility(2)) / 2
  local discs = game:score(1) + game:score(2)
  return features, 1 + (discs - 1) * evaluate.PHASES // (side * side)
end

---@param weights Weights
---@param game Reversi
---@return number value from -1 to 1
function evaluate.value(weights, game)
  if game:over() then return SIGN[game:winner()] end
  local features, phase = evaluate.features(game)
  local sum = 0
  for i, weight in ipairs(weights[phase]) do
    sum = sum + weight * features[i]
  end
  return sum / (1 + math.abs(sum))
end

--- Minimax with alpha-beta pruning: black maximises the value, and white minimises it.
---@param weights Weights
---@param game Reversi
---@param depth integer
---@param alpha number
---@param beta number
---@return number value
---@return Move? best
local function search(weights, game, depth, alpha, beta)
  if depth == 0 or game:over() then return evaluate.value(weights, game) end
  local maximises, best = game:turn() == 1, nil
  for _, candidate in ipairs(game:moves()) do
    game:play(candidate)
    local value = search(weights, game, depth - 1, alpha, beta)
    game:undo()
    if maximises and value > alpha then alpha, best = value, candidate end
    if not maximises and value < beta then beta, best = value, candidate end
    if alpha >= beta then break end
  end
  return maximises and alpha or beta, best
end

---@param weights Weights
---@param game Reversi
---@param depth integer how many moves to look ahead
---@return Move
function evaluate.best_move(weights, game, depth)
  return (select(2, search(weights, game, depth, -math.huge, math.huge)))
end

return evaluate
