-- No betting strategy beats the house on average, but a good one ends ahead more often.
-- See gamebox-rubric(5).
return {
  game = "craps",
  file = "player.lua",
  patience = 2,
  tests = {
    { name = "Plays legally", points = 40, games = 10, goal = "finish" },
    { name = "Leaves richer", points = 30, games = 40, full = 0.9 },
    { name = "Doubles its money", points = 30, games = 60, full = 0.4,
      rules = { target = 200, rounds = 1000 } },
  },
}
