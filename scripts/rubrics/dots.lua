-- A small board makes a game cheap, so that even a searching player plays enough games for luck to
-- even out. A budget lets a cheap player play all the games, and stops a costly one early.
-- See gamebox-rubric(5).
return {
  game = "dots",
  file = "player.lua",
  patience = 2,
  rules = { size = "4x4" },
  tests = {
    { name = "Plays legally", points = 18, opponent = "random", games = 2, goal = "finish",
      rules = { size = "6x4" } },
    { name = "Beats random", points = 14, opponent = "random",
      floor = 0.5, full = 0.9, games = 200, budget = 4e7 },
    { name = "Beats greedy", points = 38, opponent = "greedy",
      floor = 0.05, full = 0.6, games = 400, budget = 2.2e8 },
    { name = "Beats beginner", points = 30, opponent = "beginner",
      full = 0.95, games = 400, budget = 6.6e8 },
  },
}
