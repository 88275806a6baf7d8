-- Random openings stop deterministic players from repeating the same game.
-- See gamebox-rubric(5).
return {
  game = "mancala",
  file = "player.lua",
  patience = 2,
  tests = {
    { name = "Plays legally", points = 20, opponent = "random", games = 4, goal = "finish" },
    { name = "Beats random", points = 15, opponent = "random", games = 20, full = 0.9 },
    { name = "Beats beginner", points = 20, opponent = "beginner", games = 20, opening = 4 },
    { name = "Beats minimax", points = 30, opponent = "minimax:2", games = 40, opening = 4 },
    { name = "Beats intermediate", points = 15, opponent = "intermediate", games = 20, opening = 4,
      full = 0.7 },
  },
}
