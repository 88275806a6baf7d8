-- Minimax and alpha-beta for Mancala. Values are for `me`, the player to move at the root.

---@param game Game
---@param me Player
---@return integer
local function lead(game, me)
  return game:score(me) - game:score(3 - me)
end

---@param game Game
---@param depth integer
---@param me? Player
---@return integer
function minimax(game, depth, me)
  me = me or game:turn()
  if depth == 0 or game:over() then return lead(game, me) end
  local maximising = game:turn() == me -- after a free move, the same player moves again
  local values = {}
  for i, pit in ipairs(game:moves()) do
    game:play(pit)
    values[i] = minimax(game, depth - 1, me)
    game:undo()
  end
  return (maximising and math.max or math.min)(table.unpack(values))
end

--- `me` is already sure of `alpha`, and the opponent can hold `me` to `beta`. The value is exact
--- if it lies between them, and otherwise only a bound.
---@param game Game
---@param depth integer
---@param me Player
---@param alpha number
---@param beta number
---@return number value
---@return Move? best
local function search(game, depth, me, alpha, beta)
  if depth == 0 or game:over() then return lead(game, me) end
  local maximising = game:turn() == me
  local best
  for _, pit in ipairs(game:moves()) do
    game:play(pit)
    local value = search(game, depth - 1, me, alpha, beta)
    game:undo()
    if maximising and value > alpha then alpha, best = value, pit end
    if not maximising and value < beta then beta, best = value, pit end
    if alpha >= beta then break end
  end
  return maximising and alpha or beta, best
end

---@param game Game
---@param depth integer
---@return number
function alphabeta(game, depth)
  return (search(game, depth, game:turn(), -math.huge, math.huge))
end

---@param game Game
---@param depth integer
---@return Move
function best_move(game, depth)
  local _, best = search(game, depth, game:turn(), -math.huge, math.huge)
  return best
end

---@param game Game
---@return Move
function move(game)
  return best_move(game, 6)
end
