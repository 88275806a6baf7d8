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
  game = "war-rules",
  patience = 2,
  tests = {
    rule("The higher card", 15, "higher", 30),
    rule("Aces are high", 10, "aces", 24),
    rule("The order of the cards", 10, "order", 10),
    rule("A war", 15, "war", 16),
    rule("A repeated war", 10, "repeated-war", 12),
    rule("The order after a war", 10, "war-order", 10),
    rule("The last card", 10, "last-card", 12),
    rule("Running out in a war", 10, "running-out", 30),
    rule("All rules together", 10, "all", 240),
  },
}
