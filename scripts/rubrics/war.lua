-- The order of the cards has only a small effect, which takes many games to measure.
-- See gamebox-rubric(5).
return {
  game = "war",
  file = "player.lua",
  patience = 2,
  tests = {
    { name = "Plays legally", points = 50, opponent = "random", games = 4, goal = "finish" },
    { name = "Beats beginner", points = 50, opponent = "beginner", games = 100, full = 0.6,
      rules = { rounds = 1000 } },
  },
}
