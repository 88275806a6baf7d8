-- The keys that only a task's rubric has.
return {
  game = "maze-solve",
  tests = {
    { name = "Given", points = 1, question = "#####\nS   E\n#####", goal = "right" },
    { name = "Posed", points = 2, pose = "3x3x2 prim braid=0", goal = "best", count = 2 },
  },
}
