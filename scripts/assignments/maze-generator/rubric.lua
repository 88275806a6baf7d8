-- Every test needs a perfect maze, and its feedback names a loop or an unreached cell.
-- A corridor cannot have a loop, so the first test is only about reaching cells.
-- See gamebox-rubric(5).
return {
  game = "maze-gen",
  title = "Maze generator",
  file = "player.lua",
  patience = 2,
  tests = {
    { name = "Corridors", points = 10, all_or_nothing = true,
      cases = { { pose = "1x2" }, { pose = "1x9" }, { pose = "9x1" } },
      hint = "Reach every cell, even with one row or one column. The columns are given first." },
    { name = "No loops, no unreached cells", points = 30, all_or_nothing = true,
      cases = { { pose = "2x2" }, { pose = "4x4" }, { pose = "12x12" } },
      hint = "Open a wall only between cells that no path joins yet, until all are joined." },
    { name = "Another seed, another maze", points = 15, all_or_nothing = true,
      pose = "10x10", count = 3, distinct = true,
      hint = "Choose at random, with a generator that starts from the seed." },
    { name = "The same seed, the same maze", points = 10, pose = "10x10", repeatable = true,
      hint = "Seed the generator from the input, and not from the clock." },
    { name = "A large maze", points = 15, pose = "100x100",
      hint = "Recursion can go 10,000 calls deep here: keep a stack of your own." },
    { name = "Unseen sizes", points = 20, hidden = true, all_or_nothing = true,
      cases = { { pose = "31x4" }, { pose = "5x26" } } },
  },
}
