-- Each test calls one search, and judges its path. See gamebox-rubric(5).

-- The goal beside the start is found first, but the far one is cheaper.
local two_goals = [[
#########
#E S   E#
#########
# step costs
#########
#9111111#
#########
]]

-- The detour is cheaper by 1, and leads so far from the goal that any overestimate hides it.
local detour = [[
##########
#S       #
# ###### #
# ###### #
#E       #
##########
# step costs
##########
#11111111#
#9######1#
#8######1#
#11111111#
##########
]]

--- An open room with the start in the middle, where a heuristic saves most of the work.
---@param across integer the goal's offset from the start
---@param down integer
---@return { question: string }
local function room(across, down)
  local tiles, costs = {}, {}
  for row = -10, 10 do
    for column = -15, 15 do
      local is_wall = math.abs(row) == 10 or math.abs(column) == 15
      local mark = row == 0 and column == 0 and "S" or row == down and column == across and "E"
      tiles[#tiles + 1] = is_wall and "#" or mark or " "
      costs[#costs + 1] = is_wall and "#" or math.random(5) == 1 and math.random(2, 9) or 1
    end
    tiles[#tiles + 1] = "\n"
    costs[#costs + 1] = "\n"
  end
  return { question = table.concat(tiles) .. "# step costs\n" .. table.concat(costs) }
end

local once = "Keep a set of the tiles that you have explored, and explore none of them again."

return {
  game = "maze-solve",
  title = "Searching a maze",
  file = "player.lua",
  limits = { steps = 5e6 },
  patience = 2,
  tests = {
    { name = "dfs finds a path", points = 10, call = "dfs", goal = "right",
      pose = "8x6", count = 5, hint = once },
    { name = "dfs explores each tile once", points = 10, call = "dfs", goal = "right",
      pose = "8x6 braid=1", count = 5, calls = { max = 132 }, hint = once },
    { name = "bfs finds a shortest path", points = 10, call = "bfs", goal = "best",
      pose = "10x8 braid=1", count = 10, all_or_nothing = true,
      hint = "Take the oldest tile from the frontier." },
    { name = "bfs explores each tile once", points = 10, call = "bfs", goal = "right",
      cases = { room(6, 5), room(-9, 2) }, reference = "reference.lua",
      calls = { max_ratio = 1.5 }, hint = once },
    { name = "ucs finds a cheapest path", points = 20, call = "ucs", goal = "best",
      pose = "10x8 costs=0.3", count = 10, all_or_nothing = true,
      hint = "Order the frontier by the sum of maze:cost over the path so far." },
    { name = "ucs stops at the right time", points = 10, call = "ucs", goal = "best",
      question = two_goals,
      hint = "Ask maze:is_goal when a tile leaves the frontier, not when it goes in." },
    { name = "astar finds a cheapest path", points = 15, call = "astar", goal = "best",
      cases = { { question = detour }, { pose = "10x8 costs=0.3", count = 10 } },
      all_or_nothing = true,
      hint = "Order by cost so far plus an estimate that is never more than the true cost to go." },
    { name = "astar explores few tiles", points = 15, call = "astar", goal = "right",
      cases = { room(9, 0), room(-8, 2), room(1, -8), room(-2, 7) }, reference = "reference.lua",
      calls = { max_ratio = 1.6 }, hint = "Estimate the cost to go by the Manhattan distance." },
  },
}
