-- The default rubric. See gamebox-rubric(5).
return {
  game = "dots",
  file = "player.lua",
  tests = {
    { name = "Plays legally", points = 40, opponent = "random", games = 10, goal = "finish" },
    { name = "Beats random", points = 60, opponent = "random", games = 40, full = 0.9 },
  },
}
