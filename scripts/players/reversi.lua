-- Reversi: takes the best square that it can. A corner can never be flipped, and a disc beside an
-- empty corner lets the opponent take that corner.

---@param game Reversi
---@param side integer 8, or less on a small board
---@param square string such as "d3"
---@return integer
local function square_value(game, side, square)
  local column, row = square:byte(1) - ("a"):byte() + 1, tonumber(square:sub(2))
  local corner_column, corner_row = column <= side / 2 and 1 or side, row <= side / 2 and 1 or side
  local edges = (column == corner_column and 1 or 0) + (row == corner_row and 1 or 0)
  local near_corner = math.abs(column - corner_column) <= 1 and math.abs(row - corner_row) <= 1
  if edges < 2 and near_corner and game:at(corner_column, corner_row) == 0 then
    return edges - 2
  end
  return edges
end

---@param game Reversi
---@return Move
function move(game)
  local side = #game:board()
  local best, best_value = nil, -math.huge
  for _, square in ipairs(game:moves()) do
    local value = square_value(game, side, square) + math.random() -- a random fraction breaks ties
    if value > best_value then best, best_value = square, value end
  end
  return best
end
