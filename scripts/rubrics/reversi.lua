-- Each improvement earns more points: taking corners, then looking ahead, then both.
-- See gamebox-rubric(5).
return {
  game = "reversi",
  file = "player.lua",
  patience = 2,
  tests = {
    { name = "Plays legally", points = 20, opponent = "random", games = 4, goal = "finish" },
    { name = "Beats random", points = 35, opponent = "random", games = 50, full = 0.95 },
    { name = "Beats greedy", points = 25, opponent = "greedy", games = 30, opening = 4 },
    { name = "Beats beginner", points = 20, opponent = "beginner", games = 20, opening = 4 },
  },
}
