-- Plays Reversi by the weights that train.lua wrote, looking two moves ahead.
-- Try:  game-match reversi player.lua beginner -n 100

local evaluate = require "evaluate"
local weights = require "weights"

---@param game Reversi
---@return Move
function move(game)
  return evaluate.best_move(weights, game, options.depth or 2)
end
