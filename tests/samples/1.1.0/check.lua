function check(game, results, arguments, expected)
  game:play(results[2])
  return results[1] == expected and #arguments == 0
end
