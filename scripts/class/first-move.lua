-- Legal, and no more than that.
function move(game)
  return game:moves()[1]
end
