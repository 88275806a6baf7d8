-- Game-tree search for Mancala. Complete the three functions: README.md says what each returns.
--
-- See your grade:  game-grade mancala -r rubric.lua player.lua
-- Play against it: mancala-play --new -1 human -2 player.lua
-- The manual:      man gamebox-lua

--- The lead of the player to move after `depth` more moves, if both sides play their best.
---@param game Game
---@param depth integer
---@return integer
function minimax(game, depth)
  return 0
end

--- The same value as minimax, with fewer calls of game:play.
---@param game Game
---@param depth integer
---@return integer
function alphabeta(game, depth)
  return 0
end

--- The lowest pit that achieves that value. The depth is at least 1.
---@param game Game
---@param depth integer
---@return Move
function best_move(game, depth)
  return game:moves()[1]
end

---@param game Game
---@return Move
function move(game)
  return best_move(game, 6)
end
