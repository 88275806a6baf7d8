-- A sample: the program must add the numbers on each line. See gamebox-programs(7).
return {
  game = "program",
  file = "player.lua",
  tests = {
    { name = "One sum", points = 50, input = "1 2\n", output = "3\n" },
    { name = "Several sums", points = 50, cases = {
      { input = "1 2 3\n-4 4\n", output = "6\n0\n" },
      { input = "10 20\n7\n", output = "30\n7\n" },
    } },
  },
}
