-- Zoë’s player
function move(game)
    return game:moves()[1]
end
