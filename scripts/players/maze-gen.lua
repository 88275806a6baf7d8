-- Carves a perfect maze by randomised depth-first search, backtracking at each dead end.
-- Try:  maze-gen -p maze-gen.lua 20x10

---@param maze Carving
function carve(maze)
  local first = math.random(maze:cells())
  local stack, visited = { first }, { [first] = true }
  while #stack > 0 do
    local cell, unvisited = stack[#stack], {}
    for _, neighbour in ipairs(maze:neighbours(cell)) do
      if not visited[neighbour] then unvisited[#unvisited + 1] = neighbour end
    end
    if #unvisited == 0 then
      stack[#stack] = nil
    else
      local chosen = unvisited[math.random(#unvisited)]
      maze:link(cell, chosen)
      visited[chosen] = true
      stack[#stack + 1] = chosen
    end
  end
end
