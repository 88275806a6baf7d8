-- Alpha-beta pruning: minimax that skips moves which cannot change the choice, so it goes deeper.
-- Plays Dots, Reversi and Mancala. Try:  reversi-play --new -1 alphabeta.lua:depth=6

local DEPTH = options.depth or 5

--- The lead of the side to move after `depth` more moves, and its best move. That side is already
--- guaranteed a lead of `alpha`, and the opponent can hold it to `beta`.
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
      -- Careful: after a free move it is still my turn, so neither the sign nor the bounds flip.
      lead = search(game, depth - 1, alpha, beta)
    else
      lead = -search(game, depth - 1, -beta, -alpha)
    end
    game:undo()
    if lead > alpha then alpha, best = lead, candidate end
    if alpha >= beta then break end -- cutoff: the opponent would avoid this position
  end
  return alpha, best
end

--- Iterative deepening: goes one move deeper while the search is likely to fit in the budget.
---@param game Game
---@return Move
function move(game)
  local growth = math.max(#game:moves(), 20) -- the factor by which the next depth may cost more
  local _, best
  for depth = 1, DEPTH do
    _, best = search(game, depth, -math.huge, math.huge)
    if (1 - game:budget()) * growth > 0.4 then break end
  end
  return best
end
