--- Tries each move and keeps the one that leaves the best lead. Plays Dots, Reversi and Mancala.
---@param game Game
---@return Move
function move(game)
  local me = game:turn() -- ask now: after a move it may be either player's turn
  local best, best_lead = nil, -math.huge
  for _, candidate in ipairs(game:moves()) do
    game:play(candidate)
    local lead = game:score(me) - game:score(3 - me) -- players are 1 and 2
    game:undo()
    if lead > best_lead then best, best_lead = candidate, lead end
  end
  return best
end
