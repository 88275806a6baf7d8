return {
  handout = "week3.lua",
  tests = { { name = "count", points = 1, call = "count", opening = 0, count = 1, expect = 6 } },
}
