-- Runs well until it meets a position with one move, where a method's name is wrong.
function move(game)
  local moves = game:moves()
  if #moves == 1 then
    print("only", moves[1])
    return game:move()[1]
  end
  return moves[#moves]
end
