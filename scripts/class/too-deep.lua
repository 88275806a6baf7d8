-- Searches to the end of the game, which only the last dozen moves leave time for.
local function lead(game, me)
  if game:over() then return game:score(me) - game:score(3 - me) end
  local pick, best, best_move = game:turn() == me and math.max or math.min, nil, nil
  for _, candidate in ipairs(game:moves()) do
    game:play(candidate)
    local value = lead(game, me)
    game:undo()
    if not best or pick(value, best) ~= best then best, best_move = value, candidate end
  end
  return best, best_move
end

function move(game)
  local _, best = lead(game, game:turn())
  return best
end
