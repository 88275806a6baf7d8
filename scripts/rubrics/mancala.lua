-- Random openings stop deterministic players from repeating the same game.
-- A floor is about the share that a player with no skill wins. A budget lets a cheap player play
-- all the games, and stops a costly one early. See gamebox-rubric(5).
return {
  game = "mancala",
  file = "player.lua",
  patience = 2,
  tests = {
    { name = "Plays legally", points = 25, opponent = "random", games = 4, goal = "finish" },
    { name = "Beats random", points = 15, opponent = "random",
      floor = 0.5, full = 0.85, games = 200, budget = 4e7 },
    { name = "Beats beginner", points = 25, opponent = "beginner", opening = 4,
      floor = 0.1, full = 0.75, games = 300, budget = 9e7 },
    { name = "Beats minimax", points = 25, opponent = "minimax:2", opening = 4,
      floor = 0.05, full = 0.7, games = 300, budget = 2.1e8 },
    { name = "Beats intermediate", points = 10, opponent = "intermediate", opening = 4,
      full = 0.7, games = 100, budget = 2e8 },
  },
}
