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
  game = "dots-rules",
  patience = 2,
  tests = {
    rule("Drawing a line", 15, "line", 20),
    rule("Closing a box", 20, "box", 48),
    rule("The double box", 15, "double-box", 16),
    rule("The extra turn", 20, "extra-turn", 24),
    rule("Illegal moves", 15, "illegal", 40),
    rule("All rules together", 15, "all", 200),
  },
}
