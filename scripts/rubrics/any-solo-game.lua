-- For a game against the house that has no rubric of its own. See gamebox-rubric(5).
return {
  file = "player.lua",
  patience = 2,
  tests = {
    { name = "Plays legally", points = 40, games = 10, goal = "finish" },
    { name = "Beats the house", points = 60, games = 40 },
  },
}
