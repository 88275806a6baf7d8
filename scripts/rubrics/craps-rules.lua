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
  game = "craps-rules",
  patience = 2,
  tests = {
    rule("Naturals", 20, "natural", 20),
    rule("Craps", 20, "craps", 20),
    rule("Making the point", 20, "point", 24),
    rule("Sevening out", 15, "seven-out", 24),
    rule("Other rolls after the point", 15, "other-rolls", 12),
    rule("All rules together", 10, "all", 140),
  },
}
