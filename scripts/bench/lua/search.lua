-- One alpha-beta search, for the `game` API and for the rules in rules.lua alike.

--- Prints how many positions it visited, and the lead that it found.
---@param game Game
---@param full_depth integer
return function(game, full_depth)
  local visited = 0
  local function search(depth, alpha, beta)
    local me = game:turn()
    for _, candidate in ipairs(game:moves()) do
      game:play(candidate)
      visited = visited + 1
      local lead
      if depth == 1 or game:over() then
        lead = game:score(me) - game:score(3 - me)
      else
        lead = -search(depth - 1, -beta, -alpha)
      end
      game:undo()
      if lead > alpha then alpha = lead end
      if alpha >= beta then break end
    end
    return alpha
  end
  local lead = search(full_depth, -math.huge, math.huge)
  print(visited, lead)
end
