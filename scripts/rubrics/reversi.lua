-- Each step up in play earns more: corners, then looking ahead, then both.
-- See gamebox-rubric(5).
return {
  game = "reversi",
  file = "player.lua",
  patience = 2,
  tests = {
    { name = "Plays legally", points = 20, opponent = "random", games = 4, goal = "finish" },
    { name = "Beats random", points = 30, opponent = "random", games = 20, full = 0.9 },
    { name = "Beats greedy", points = 25, opponent = "greedy", games = 10, opening = 4 },
    { name = "Beats beginner", points = 25, opponent = "beginner", games = 10, opening = 4 },
  },
}
