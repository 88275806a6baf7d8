-- A maze with loops has many solutions, so it tests whether a path is a shortest one.
-- See gamebox-rubric(5).
return {
  game = "maze-solve",
  file = "player.lua",
  patience = 2,
  tests = {
    { name = "Finds a way", points = 40, pose = "10x10", count = 5 },
    { name = "Copes with loops", points = 20, pose = "15x15 braid=0.5", count = 5 },
    { name = "Finds a shortest way", points = 30, pose = "15x15 braid=1", count = 5,
      goal = "best" },
    { name = "Solves a large maze", points = 10, pose = "60x60", count = 2 },
  },
}
