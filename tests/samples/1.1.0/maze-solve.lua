-- Named functions, step costs and a file of questions.
return {
  tests = {
    { name = "Posed", points = 1, call = "cheapest", goal = "best",
      pose = "4x3 costs=0.5", count = 2 },
    { name = "Stored", points = 2, call = "cheapest", goal = "best", questions = "costs.block" },
  },
}
