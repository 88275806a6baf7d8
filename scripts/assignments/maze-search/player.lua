-- Each search returns a list of the tiles from maze:start() to a goal. See README.md.
-- luacheck: globals dfs bfs ucs astar

--- Depth-first search: any path.
---@param maze Maze
---@return Tile[]
function dfs(maze)
  return { maze:start() }
end

--- Breadth-first search: a path with the fewest steps.
---@param maze Maze
---@return Tile[]
function bfs(maze)
  return { maze:start() }
end

--- Uniform-cost search: a cheapest path.
---@param maze Maze
---@return Tile[]
function ucs(maze)
  return { maze:start() }
end

--- A*: a cheapest path, with fewer tiles explored.
---@param maze Maze
---@return Tile[]
function astar(maze)
  return { maze:start() }
end

solve = dfs -- the search that maze-solve -p runs
