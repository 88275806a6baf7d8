-- Each improvement earns more points: taking corners, then looking ahead, then both.
-- A floor is about the share that a player with no skill wins. A budget lets a cheap player
-- play all the games, and stops a costly one early. See gamebox-rubric(5).
return {
  game = "reversi",
  file = "player.lua",
  patience = 2,
  tests = {
    { name = "Plays legally", points = 29, opponent = "random", games = 4, goal = "finish" },
    { name = "Beats random", points = 18, opponent = "random",
      floor = 0.5, full = 0.9, games = 400, budget = 3.5e8 },
    { name = "Beats greedy", points = 28, opponent = "greedy", opening = 4,
      floor = 0.55, full = 0.8, games = 500, budget = 2.8e8 },
    { name = "Beats beginner", points = 25, opponent = "beginner", opening = 4,
      floor = 0.05, full = 0.95, games = 300, budget = 1.15e9 },
  },
}
