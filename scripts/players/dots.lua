-- Dots: closes a box if it can, and otherwise tries not to give one away.

--- The names of the four lines around the box whose top left dot is at that column and row.
---@param column integer
---@param row integer
---@return string[]
local function box_lines(column, row)
  local left, right = string.char(96 + column), string.char(97 + column) -- 97 is "a"
  return {
    left .. row .. "-" .. right .. row,
    left .. row + 1 .. "-" .. right .. row + 1,
    left .. row .. "-" .. left .. row + 1,
    right .. row .. "-" .. right .. row + 1,
  }
end

---@param game Dots
---@return Move
function move(game)
  local closes, gives = {}, {}
  local columns, rows = game:size() -- in dots: there is one box fewer in each direction
  for row = 1, rows - 1 do
    for column = 1, columns - 1 do
      local sides = game:sides(column, row)
      if sides == 2 or sides == 3 then
        local kind = sides == 3 and closes or gives
        for _, line in ipairs(box_lines(column, row)) do kind[line] = true end
      end
    end
  end

  local moves, safe = game:moves(), {}
  for _, line in ipairs(moves) do
    if closes[line] then return line end
    if not gives[line] then safe[#safe + 1] = line end
  end
  if #safe > 0 then moves = safe end
  return moves[math.random(#moves)]
end
