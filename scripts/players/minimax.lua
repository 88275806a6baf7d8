-- Minimax: looks a few moves ahead, and assumes that each side plays its best move.
-- Plays Dots, Reversi and Mancala. Try:  mancala-play --new -1 minimax.lua:depth=4

local DEPTH = options.depth or 3
local MAX_POSITIONS = 50000 -- in one search; a large Dots board would need billions

--- The lead that `me` will have after `depth` more moves, and the first move of that line.
---@param game Game
---@param depth integer
---@param me Player
---@return integer lead
---@return Move? move
local function minimax(game, depth, me)
  if depth == 0 or game:over() then
    return game:score(me) - game:score(3 - me)
  end
  -- Careful: turns do not simply alternate. After closing a box in Dots, or ending in your store
  -- in Mancala, it is still your turn. So ask whose turn it is; never just flip a flag.
  local mine = game:turn() == me
  local best, best_lead
  for _, candidate in ipairs(game:moves()) do
    game:play(candidate)
    local lead = minimax(game, depth - 1, me)
    game:undo()
    if not best or (mine and lead > best_lead) or (not mine and lead < best_lead) then
      best, best_lead = candidate, lead
    end
  end
  return best_lead, best
end

---@param game Game
---@return Move
function move(game)
  local depth = DEPTH
  while depth > 1 and (#game:moves()) ^ depth > MAX_POSITIONS do
    depth = depth - 1
  end
  local _, best = minimax(game, depth, game:turn())
  return best
end
