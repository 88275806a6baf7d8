-- For a game that has no rubric of its own. See gamebox-rubric(5).
return {
  file = "player.lua",
  patience = 2,
  tests = {
    { name = "Plays legally", points = 40, opponent = "random", games = 10, goal = "finish" },
    { name = "Beats random", points = 60, opponent = "random", games = 40, full = 0.9 },
  },
}
