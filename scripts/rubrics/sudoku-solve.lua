-- The puzzles are generated from the seed, so every student gets the same puzzles.
-- The limit on steps leaves room for plain backtracking, which is slow on a few puzzles.
-- See gamebox-rubric(5).
return {
  game = "sudoku-solve",
  file = "player.lua",
  patience = 2,
  limits = { steps = 5e8 },
  tests = {
    { name = "Easy puzzles", points = 40, pose = "easy", count = 5 },
    { name = "Medium puzzles", points = 30, pose = "medium", count = 5 },
    { name = "Hard puzzles", points = 30, pose = "hard", count = 5 },
  },
}
