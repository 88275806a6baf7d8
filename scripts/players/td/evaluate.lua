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
  for row, owners in ipairs(game:board()) do
    local kinds = QUARTER[math.min(row, 9 - row)]
    for column = 1, 4 do
      local kind = kinds[column]
      features[kind] = features[kind] + SIGN[owners[column]] + SIGN[owners[9 - column]]
    end
  end
  features[MOBILITY] = (game:mobility(1) - game:mobility(2)) / 2
  local discs = game:score(1) + game:score(2)
  return features, 1 + (discs - 1) * evaluate.PHASES // 64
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

--- The move that leads to the best value for the player to move.
---@param weights Weights
---@param game Reversi
---@return Move move
---@return number value
function evaluate.best_move(weights, game)
  local sign = SIGN[game:turn()]
  local best, best_value
  for _, candidate in ipairs(game:moves()) do
    game:play(candidate)
    local value = evaluate.value(weights, game)
    game:undo()
    if not best or sign * value > sign * best_value then best, best_value = candidate, value end
  end
  return best, best_value
end

return evaluate
