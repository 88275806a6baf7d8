-- Reversi: takes the best square that it can. A corner can never be flipped, and a disc beside an
-- empty corner lets the opponent take that corner.

local CORNERS = { a = 1, b = 1, g = 8, h = 8, [1] = 1, [2] = 1, [7] = 8, [8] = 8 }

---@param game Reversi
---@param square string such as "d3"
---@return integer
local function square_value(game, square)
  local letter, row = square:sub(1, 1), tonumber(square:sub(2))
  local edges = ((letter == "a" or letter == "h") and 1 or 0) + ((row == 1 or row == 8) and 1 or 0)
  local near_corner = CORNERS[letter] and CORNERS[row]
  if edges < 2 and near_corner and game:at(CORNERS[letter], CORNERS[row]) == 0 then
    return edges - 2
  end
  return edges
end

---@param game Reversi
---@return Move
function move(game)
  local best, best_value = nil, -math.huge
  for _, square in ipairs(game:moves()) do
    local value = square_value(game, square) + math.random() -- a random fraction breaks ties
    if value > best_value then best, best_value = square, value end
  end
  return best
end
