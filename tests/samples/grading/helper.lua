return { first = function(game) return game:moves()[1] end }
