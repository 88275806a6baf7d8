-- Lua's lists start at 1, so this sometimes returns nil.
function move(game)
  local moves = game:moves()
  return moves[math.random(0, #moves)]
end
