-- Try your own file with: game-grade mancala -r RUBRIC FILE
return {
  game = "mancala",
  withhold = {"undo"},
  tests = {
    {
      name = "Match",
      budget = 1000,
      floor = 0.1,
      full = 0.9,
      games = 8,
      opening = {["max"] = 4, ["min"] = 1},
      opponent = "random",
      points = 1,
    },
    {
      name = "Checked",
      all_or_nothing = true,
      call = "first",
      calls = {["max_ratio"] = 1.5, ["min_ratio"] = 1},
      count = 3,
      hint = "Play it.",
      opening = 8,
      points = 2,
      check_source = "function check(game, results, arguments, expected) return results[1] == expected end\x0a",
      reference_calls = {1, 1, 1},
      answers = {
        1,
        1,
        1,
      },
      seed = "6464782048828311958",
    },
    {
      name = "Filed",
      accept = 1,
      points = 4,
      cases = {
        {["position"] = "4,4,4,4,4,4,0/4,4,4,4,4,4,0 1"},
        {["position"] = "0,5,5,5,5,4,0/4,4,4,4,4,4,0 2"},
      },
    },
  },
}
