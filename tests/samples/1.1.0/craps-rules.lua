-- A rules task.
return {
  game = "craps-rules",
  tests = {
    { name = "Own case", points = 1, question = "3 4 1 1" },
    { name = "Naturals", points = 2, pose = "natural", count = 4 },
  },
}
