-- One test for each rule. See gamebox-rules(7).

--- A test that gives its points only if all of its cases pass.
---@param name string
---@param points number
---@param pose string the rule that the cases exercise
---@param count integer
local function rule(name, points, pose, count)
  return { name = name, points = points, pose = pose, count = count, all_or_nothing = true }
end

return {
  game = "reversi-rules",
  patience = 2,
  tests = {
    rule("Flipping north", 5, "north", 8),
    rule("Flipping north-east", 5, "north-east", 8),
    rule("Flipping east", 5, "east", 8),
    rule("Flipping south-east", 5, "south-east", 8),
    rule("Flipping south", 5, "south", 8),
    rule("Flipping south-west", 5, "south-west", 8),
    rule("Flipping west", 5, "west", 8),
    rule("Flipping north-west", 5, "north-west", 8),
    rule("Several directions at once", 10, "several", 12),
    rule("Only enclosed discs flip", 10, "enclosed", 30),
    rule("The edges", 10, "edges", 60),
    rule("Turns and the pass", 10, "pass", 24),
    rule("Illegal moves", 10, "illegal", 30),
    rule("All rules together", 10, "all", 260),
  },
}
