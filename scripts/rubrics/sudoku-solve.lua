-- The puzzles are generated from the seed, so every student gets the same puzzles.
-- See gamebox-rubric(5).
return {
  game = "sudoku-solve",
  file = "player.lua",
  patience = 2,
  tests = {
    { name = "Easy puzzles", points = 40, pose = "easy", count = 5 },
    { name = "Medium puzzles", points = 30, pose = "medium", count = 5 },
    { name = "Hard puzzles", points = 30, pose = "hard", count = 5 },
  },
}
