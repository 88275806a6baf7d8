-- Four searches that differ only in their frontier.
-- luacheck: globals dfs bfs ucs astar

---@alias Node { tile: Tile, parent: Node?, cost: integer }
---@alias Frontier { push: fun(node: Node), pop: fun(): Node? }

---@return Frontier
local function stack()
  local nodes = {}
  return {
    push = function(node) nodes[#nodes + 1] = node end,
    pop = function() return table.remove(nodes) end,
  }
end

---@return Frontier
local function queue()
  local nodes, taken = {}, 0
  return {
    push = function(node) nodes[#nodes + 1] = node end,
    pop = function()
      taken = taken + 1
      return nodes[taken]
    end,
  }
end

--- A binary heap, which gives the node with the lowest priority first.
---@param priority fun(node: Node): number
---@return Frontier
local function priority_queue(priority)
  local heap = {}
  local function push(node)
    local at = #heap + 1
    heap[at] = { node = node, key = priority(node) }
    while at > 1 and heap[at].key < heap[at // 2].key do
      heap[at], heap[at // 2] = heap[at // 2], heap[at]
      at = at // 2
    end
  end
  local function pop()
    local top, at = heap[1], 1
    heap[1] = heap[#heap]
    heap[#heap] = nil
    while 2 * at <= #heap do
      local child = 2 * at
      if child < #heap and heap[child + 1].key < heap[child].key then child = child + 1 end
      if heap[at].key <= heap[child].key then break end
      heap[at], heap[child] = heap[child], heap[at]
      at = child
    end
    return top and top.node
  end
  return { push = push, pop = pop }
end

---@param node Node?
---@return Tile[]
local function path_to(node)
  local backwards, path = {}, {}
  while node do
    backwards[#backwards + 1] = node.tile
    node = node.parent
  end
  for i = #backwards, 1, -1 do path[#path + 1] = backwards[i] end
  return path
end

--- Graph search. The goal test waits until a node leaves the frontier, since a cheaper path may
--- be found until then.
---@param maze Maze
---@param frontier Frontier
---@return Tile[]
local function search(maze, frontier)
  local visited = {}
  frontier.push { tile = maze:start(), cost = 0 }
  for node in frontier.pop do
    if maze:is_goal(node.tile) then return path_to(node) end
    if not visited[node.tile] then
      visited[node.tile] = true
      for _, tile in ipairs(maze:neighbours(node.tile)) do
        local child = { tile = tile, parent = node, cost = node.cost + maze:cost(tile) }
        frontier.push(child)
      end
    end
  end
  return {}
end

--- The Manhattan distance to the goal. It is admissible, because no step costs less than 1.
---@param maze Maze
---@param tile Tile
---@return integer
local function estimate(maze, tile)
  local column, row = maze:position(tile)
  local goal_column, goal_row = maze:position(maze:goal())
  return math.abs(column - goal_column) + math.abs(row - goal_row)
end

---@param maze Maze
function dfs(maze) return search(maze, stack()) end

---@param maze Maze
function bfs(maze) return search(maze, queue()) end

---@param maze Maze
function ucs(maze)
  return search(maze, priority_queue(function(node) return node.cost end))
end

---@param maze Maze
function astar(maze)
  return search(maze, priority_queue(function(node)
    return node.cost + estimate(maze, node.tile)
  end))
end

solve = astar
