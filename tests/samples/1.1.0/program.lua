-- The keys for programs in other languages.
return {
  file = "*.sh",
  build = "cp {} built",
  run = "sh built",
  with = "greeting.txt",
  cpu = 5,
  tests = {
    { name = "Lines", points = 1, input = "1 2\n", output = "sum\n3\n" },
    { name = "Words", points = 2, input = "2 2\n", output = "sum 4", compare = "words" },
    { name = "Exact", points = 4, input = "3 2\n", reference = "sum.sh", compare = "exact" },
  },
}
