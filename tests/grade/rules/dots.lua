-- Dots as sets of lines, which shares no code with Gamebox or with the reference solution.
local wrong = ...

local function parse(picture)
  local board = { across = {}, down = {}, owners = {} }
  local y = 0
  for row in picture:gmatch("[^/]+") do
    for x = 0, #row - 1 do
      local mark, key = row:sub(x + 1, x + 1), y // 2 * 100 + x // 2
      board.across[key] = board.across[key] or mark == "-"
      board.down[key] = board.down[key] or mark == "|"
      board.owners[key] = board.owners[key] or mark:match("%d")
    end
    board.columns, board.rows, y = #row // 2 + 1, y // 2 + 1, y + 1
  end
  return board
end

local function format(board)
  local rows = {}
  for row = 0, board.rows - 1 do
    local dots, boxes = "", ""
    for key = row * 100, row * 100 + board.columns - 1 do
      dots = dots .. "+" .. (board.across[key] and "-" or ".")
      boxes = boxes .. (board.down[key] and "|" or ".") .. (board.owners[key] or ".")
    end
    rows[2 * row + 1], rows[2 * row + 2] = dots:sub(1, -2), boxes:sub(1, -2)
  end
  return table.concat(rows, "/", 1, #rows - 1)
end

local function is_closed(board, key)
  local sides = 0
  for _, drawn in pairs { board.across[key], board.across[key + 100], board.down[key],
    board.down[key + 1] } do
    sides = sides + (drawn and 1 or 0)
  end
  local column, row = key % 100, key // 100
  if wrong.misses_last_column and column == board.columns - 2 then return false end
  if wrong.assumes_square_board and row >= board.columns - 1 then return false end
  return key >= 0 and column < board.columns - 1 and row < board.rows - 1
    and sides >= (wrong.three_sides_close and 3 or 4)
end

return function(line)
  local picture, me, move = line:match("(%S+) (%d)\t(.*)")
  local board = parse(picture)
  local a, top, b, bottom = move:match("(%a)(%d+)%-(%a)(%d+)")
  if wrong.rows_have_one_digit then top = top:sub(1, 1) end
  local key = (tonumber(top) - 1) * 100 + a:byte() - 97
  local lines = a == b and board.down or board.across
  local is_outside = b:byte() - 97 >= board.columns or tonumber(bottom) > board.rows
  if is_outside and not wrong.draws_off_board then return "illegal" end
  if lines[key] and not (wrong.draws_twice or wrong.draws_vertical_twice and a == b) then
    return "illegal"
  end
  lines[key] = true

  local boxes, closed = { key, a == b and key - 1 or key - 100 }, 0
  if wrong.checks_one_side then boxes[2] = nil end
  for _, box in ipairs(boxes) do
    if is_closed(board, box) and not (wrong.one_box_at_most and closed > 0) then
      board.owners[box], closed = wrong.boxes_go_to_player_1 and "1" or me, closed + 1
      if wrong.boxes_are_not_marked then board.owners[box] = nil end
    end
  end
  for box in pairs(wrong.takes_old_boxes and board.owners or {}) do board.owners[box] = me end
  local again = closed > 0 and not wrong.no_extra_turn or wrong.turn_never_changes
  if wrong.double_box_ends_turn and closed == 2 then again = false end
  if wrong.old_boxes_give_turn and next(board.owners) then again = true end
  return format(board) .. " " .. (again and me or 3 - tonumber(me))
end
