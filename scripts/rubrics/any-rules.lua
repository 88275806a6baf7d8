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
  patience = 2,
  tests = {
    rule("Legal moves", 30, "move", 40),
    rule("Illegal moves", 25, "illegal", 40),
    rule("The end of the game", 25, "end", 60),
    rule("All rules together", 20, "all", 200),
  },
}
