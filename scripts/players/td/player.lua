-- Plays Reversi by the weights that train.lua wrote, looking one move ahead.
-- Try:  game-match reversi player.lua beginner -n 100

local evaluate = require "evaluate"
local weights = require "weights"

---@param game Reversi
---@return Move
function move(game)
  return (evaluate.best_move(weights, game))
end
