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
  game = "mancala-rules",
  patience = 2,
  tests = {
    rule("Sowing", 15, "sowing", 20),
    rule("Skipping the other store", 15, "skip", 20),
    rule("The free move", 15, "free-move", 30),
    rule("The capture", 15, "capture", 40),
    rule("The final sweep", 15, "sweep", 30),
    rule("Illegal moves", 15, "illegal", 36),
    rule("All rules together", 10, "all", 240),
  },
}
