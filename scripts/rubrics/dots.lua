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
    { name = "Beats random", points = 20, opponent = "random", games = 8, full = 0.85 },
    { name = "Beats greedy", points = 15, opponent = "greedy", games = 10 },
    { name = "Beats beginner", points = 45, opponent = "beginner", games = 40 },
  },
}
