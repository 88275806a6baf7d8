-- Random openings keep players that leave nothing to chance from repeating one game.
-- See gamebox-rubric(5).
return {
  game = "mancala",
  file = "player.lua",
  patience = 2,
  tests = {
    { name = "Plays legally", points = 20, opponent = "random", games = 4, goal = "finish" },
    { name = "Beats random", points = 20, opponent = "random", games = 20, full = 0.95 },
    { name = "Beats greedy", points = 25, opponent = "greedy", games = 30, opening = 2 },
    { name = "Beats minimax", points = 35, opponent = "minimax:4", games = 50, opening = 2 },
  },
}
