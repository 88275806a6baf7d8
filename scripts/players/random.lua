--- A complete player, for any game: it picks one of the legal moves.
---@param game Game
---@return Move
function move(game)
  local moves = game:moves()
  return moves[math.random(#moves)]
end
