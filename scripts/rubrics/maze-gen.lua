-- A maze is correct if exactly one path connects any two cells. With `distinct`, a maze must also
-- differ from the others of its size, so that one fixed pattern does not earn full marks.
-- See gamebox-rubric(5).
return {
  game = "maze-gen",
  file = "player.lua",
  patience = 2,
  tests = {
    { name = "Small mazes", points = 40, pose = "8x6", count = 5, distinct = true },
    { name = "Narrow mazes", points = 20,
      cases = { { pose = "1x2" }, { pose = "1x9" }, { pose = "9x1" }, { pose = "2x2" } } },
    { name = "Mazes with levels", points = 20, pose = "5x4x3", count = 3, distinct = true },
    { name = "Large mazes", points = 20, pose = "60x60", count = 2 },
  },
}
