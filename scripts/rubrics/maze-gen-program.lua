-- A maze is correct if exactly one path connects any two cells. Programs are asked for flat mazes.
-- With `distinct`, one fixed pattern for every seed does not earn full marks.
-- See gamebox-rubric(5).
return {
  game = "maze-gen",
  file = "player.lua",
  tests = {
    { name = "Small mazes", points = 40, pose = "8x6", count = 5, distinct = true },
    { name = "Narrow mazes", points = 20,
      cases = { { pose = "1x2" }, { pose = "1x9" }, { pose = "9x1" }, { pose = "2x2" } } },
    { name = "Tall mazes", points = 20, pose = "7x15", count = 3, distinct = true },
    { name = "Large mazes", points = 20, pose = "60x60", count = 2 },
  },
}
