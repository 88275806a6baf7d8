-- Every key that release 1.1.0 added to a game's rubric.
return {
  game = "mancala",
  handout = "week2.lua",
  starter = "check.lua",
  withhold = { "copy" },
  tests = {
    { name = "Finishes", points = 1, opponent = "random", games = 4, goal = "finish", floor = 0.5,
      budget = 1e8, opening = { min = 1, max = 3 }, hint = "Return a legal move." },
    { name = "Counts", points = 2, call = "count", reference = "api.lua", check = "check.lua",
      calls = { min_ratio = 0.5, max_ratio = 2 }, seed = 7, all_or_nothing = true },
    { name = "Chooses", points = 4, positions = "mancala.line", accept = "best" },
  },
}
