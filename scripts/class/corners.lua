-- Looks two moves ahead, and counts a corner as twenty discs.
local function worth(game, me)
  local sum = game:score(me) - game:score(3 - me)
  for _, corner in ipairs { { 1, 1 }, { 1, 8 }, { 8, 1 }, { 8, 8 } } do
    local owner = game:at(corner[1], corner[2])
    if owner ~= 0 then sum = sum + (owner == me and 20 or -20) end
  end
  return sum
end

function move(game)
  local me, best, best_worth = game:turn(), nil, -math.huge
  for _, candidate in ipairs(game:moves()) do
    game:play(candidate)
    local worst = game:over() and worth(game, me) or math.huge
    for _, reply in ipairs(game:moves()) do
      game:play(reply)
      worst = math.min(worst, worth(game, me))
      game:undo()
    end
    game:undo()
    if worst > best_worth then best, best_worth = candidate, worst end
  end
  return best
end
