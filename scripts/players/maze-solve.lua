-- Finds a shortest path by A*: it explores the tile with the lowest sum of the steps so far and
-- a lower bound on the steps left. Try:  maze-gen 20x10 | maze-solve -p maze-solve.lua

--- The Manhattan distance to the goal: the steps left if there were no walls.
---@param maze Maze
---@param tile Tile
---@return integer
local function heuristic(maze, tile)
  local column, row = maze:position(tile)
  local goal_column, goal_row = maze:position(maze:goal())
  return math.abs(column - goal_column) + math.abs(row - goal_row)
end

---@param came_from table<Tile, Tile>
---@param last Tile
---@return Tile[]
local function path_to(came_from, last)
  local backwards, path = { last }, {}
  while came_from[backwards[#backwards]] do
    backwards[#backwards + 1] = came_from[backwards[#backwards]]
  end
  for i = #backwards, 1, -1 do path[#path + 1] = backwards[i] end
  return path
end

---@param maze Maze
---@return Tile[]?
function solve(maze)
  local start, goal = maze:start(), maze:goal()
  local steps, came_from, explored = { [start] = 0 }, {}, {}
  -- A bucket queue: estimates are integers that never fall, so each has its own list of tiles.
  local estimate = heuristic(maze, start)
  local buckets, count = { [estimate] = { start } }, 1
  while count > 0 do
    while not buckets[estimate] or #buckets[estimate] == 0 do estimate = estimate + 1 end
    local tile = table.remove(buckets[estimate])
    count = count - 1
    if tile == goal then return path_to(came_from, goal) end
    if not explored[tile] then
      explored[tile] = true
      for _, neighbour in ipairs(maze:neighbours(tile)) do
        if steps[tile] + 1 < (steps[neighbour] or math.huge) then
          steps[neighbour], came_from[neighbour] = steps[tile] + 1, tile
          local priority = math.max(estimate, steps[neighbour] + heuristic(maze, neighbour))
          buckets[priority] = buckets[priority] or {}
          table.insert(buckets[priority], neighbour)
          count = count + 1
        end
      end
    end
  end
  return nil
end
