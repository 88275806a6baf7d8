-- War: the only choice is the order in which won cards go under the pile, one card each move.
-- This player puts the highest card first, so that it is drawn again sooner.

---@param card string such as "TD", the ten of diamonds
---@return integer
local function rank(card)
  return (("23456789TJQKA"):find(card:sub(1, 1), 1, true))
end

---@param game War
---@return Move
function move(game)
  local best
  for _, card in ipairs(game:moves()) do
    if not best or rank(card) > rank(best) then best = card end
  end
  return best
end
