-- Alpha-beta: minimax that skips the moves which cannot change the choice, and so sees further.
-- Plays Dots, Reversi and Mancala. Try:  reversi-play --new -1 alphabeta.lua:depth=6

local DEPTH = options.depth or 5

--- The lead of the side to move after `depth` more moves, and its best move. That side is already
--- sure of a lead of `alpha`, and the other side will never allow it more than `beta`.
---@param game Game
---@param depth integer
---@param alpha number
---@param beta number
---@return number lead
---@return Move? move
local function search(game, depth, alpha, beta)
  local me, best = game:turn(), nil
  for _, candidate in ipairs(game:moves()) do
    game:play(candidate)
    local lead
    if depth == 1 or game:over() then
      lead = game:score(me) - game:score(3 - me)
    elseif game:turn() == me then
      -- The trap: after a free move it is still my turn, so neither the sign nor the bounds flip.
      lead = search(game, depth - 1, alpha, beta)
    else
      lead = -search(game, depth - 1, -beta, -alpha)
    end
    game:undo()
    if lead > alpha then alpha, best = lead, candidate end
    if alpha >= beta then break end -- the other side would not let the game come here
  end
  return alpha, best
end

--- Searches deeper and deeper, while the next search is likely to fit in this move's allowance.
---@param game Game
---@return Move
function move(game)
  local growth = math.max(#game:moves(), 20) -- how much more one more move of depth may cost
  local _, best
  for depth = 1, DEPTH do
    _, best = search(game, depth, -math.huge, math.huge)
    if (1 - game:budget()) * growth > 0.4 then break end
  end
  return best
end
