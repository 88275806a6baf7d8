-- Finds a shortest way by A*: it explores first the tiles whose way so far, plus the least that
-- could be left, is shortest. Try:  maze-gen 20x10 | maze-solve -p maze-solve.lua

--- The steps that are left if no wall is in the way.
---@param maze Maze
---@param tile Tile
---@return integer
local function at_least(maze, tile)
  local column, row = maze:position(tile)
  local goal_column, goal_row = maze:position(maze:goal())
  return math.abs(column - goal_column) + math.abs(row - goal_row)
end

---@param came_from table<Tile, Tile>
---@param last Tile
---@return Tile[]
local function way_to(came_from, last)
  local backwards, way = { last }, {}
  while came_from[backwards[#backwards]] do
    backwards[#backwards + 1] = came_from[backwards[#backwards]]
  end
  for i = #backwards, 1, -1 do way[#way + 1] = backwards[i] end
  return way
end

---@param maze Maze
---@return Tile[]?
function solve(maze)
  local start, goal = maze:start(), maze:goal()
  local steps, came_from, explored = { [start] = 0 }, {}, {}
  -- Estimates are whole numbers that never fall, so a list for each will do as a priority queue.
  local estimate = at_least(maze, start)
  local waiting, count = { [estimate] = { start } }, 1
  while count > 0 do
    while not waiting[estimate] or #waiting[estimate] == 0 do estimate = estimate + 1 end
    local tile = table.remove(waiting[estimate])
    count = count - 1
    if tile == goal then return way_to(came_from, goal) end
    if not explored[tile] then
      explored[tile] = true
      for _, neighbour in ipairs(maze:neighbours(tile)) do
        if steps[tile] + 1 < (steps[neighbour] or math.huge) then
          steps[neighbour], came_from[neighbour] = steps[tile] + 1, tile
          local through = math.max(estimate, steps[neighbour] + at_least(maze, neighbour))
          waiting[through] = waiting[through] or {}
          table.insert(waiting[through], neighbour)
          count = count + 1
        end
      end
    end
  end
  return nil
end
