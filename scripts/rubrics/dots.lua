-- Small boards keep a class of searching players quick to grade.
-- See gamebox-rubric(5).
return {
  game = "dots",
  file = "player.lua",
  patience = 2,
  rules = { size = "5x5" },
  tests = {
    { name = "Plays legally", points = 20, opponent = "random", games = 2, goal = "finish",
      rules = { size = "6x4" } },
    { name = "Beats random", points = 25, opponent = "random", games = 6, full = 0.9 },
    { name = "Beats greedy", points = 25, opponent = "greedy", games = 10 },
    { name = "Beats beginner", points = 30, opponent = "beginner", games = 20 },
  },
}
