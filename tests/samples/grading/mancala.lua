-- Every key that a game's rubric has in the first release.
return {
  game = "mancala",
  title = "Week 1",
  file = "api.lua",
  rules = { pits = 2, pebbles = 1, capture = "nonempty" },
  limits = { steps = 1e6, game_steps = 1e7, load_steps = 1e6, memory = 16 },
  patience = 2,
  tests = {
    { name = "Finishes", points = 1, opponent = "random", games = 2, opening = 1, goal = "finish",
      rules = { pits = 3 }, limits = { steps = 2e6 } },
    { name = "Wins a side", points = 2, opponent = "greedy", goal = "win", full = 0.5,
      openings = { "1,0,3/0,1,0 1" } },
    { name = "Stores", points = 4, position = "0,1,0/1,1,0 1", accept = "best", hidden = true },
    { name = "Chooses", points = 8, count = 2,
      cases = { { accept = { 1, 2 } }, { position = "2", accept = 1 } } },
    { name = "Lists", points = 16, call = "legal", arguments = { 2 }, expect = { 2, 1 },
      any_order = true, calls = 0 },
    { name = "Agrees", points = 32, call = "legal", arguments = { 1 }, reference = "api.lua",
      calls = { min = 0, max = 1 } },
  },
}
