-- Carves a perfect maze: it walks on to new cells at random, and backs up at each dead end.
-- Try:  maze-gen -p maze-gen.lua 20x10

---@param maze Carving
function carve(maze)
  local first = math.random(maze:cells())
  local trail, visited = { first }, { [first] = true }
  while #trail > 0 do
    local cell, fresh = trail[#trail], {}
    for _, neighbour in ipairs(maze:neighbours(cell)) do
      if not visited[neighbour] then fresh[#fresh + 1] = neighbour end
    end
    if #fresh == 0 then
      trail[#trail] = nil
    else
      local chosen = fresh[math.random(#fresh)]
      maze:link(cell, chosen)
      visited[chosen] = true
      trail[#trail + 1] = chosen
    end
  end
end
