-- Reversi on a flat array, which shares no code with Gamebox or with the reference solution.
local wrong = ...

local directions = {
  north = { 0, -1 }, north_east = { 1, -1 }, east = { 1, 0 }, south_east = { 1, 1 },
  south = { 0, 1 }, south_west = { -1, 1 }, west = { -1, 0 }, north_west = { -1, -1 },
}
local order = { "north", "north_east", "east", "south_east", "south", "south_west", "west",
  "north_west" }

local function index(x, y)
  if wrong.wraps_to_next_row then return y * 8 + x >= 0 and y * 8 + x < 64 and y * 8 + x end
  if wrong.negative_index_wraps and x >= -8 and y >= -8 then
    x, y = x < 0 and x + 8 or x, y < 0 and y + 8 or y
  end
  if wrong.crashes_past_edge then assert(x < 8 and y < 8, "index out of range") end
  local low = wrong.never_sees_column_a and 1 or 0
  local high = wrong.never_sees_row_8 and 6 or 7
  return x >= low and x <= 7 and y >= 0 and y <= high and y * 8 + x
end

local function line_from(board, me, square, name)
  local run, found = {}, {}
  for distance = 1, wrong.scans_six_squares and 6 or 8 do
    local dx, dy = table.unpack(directions[name])
    local at = index(square % 8 + dx * distance, square // 8 + dy * distance)
    if not at then return wrong.flips_to_edge and run or found end
    if board[at] == me then
      found = { table.unpack(run) }
      if not wrong.flips_past_own_disc then break end
    elseif board[at] ~= "-" then
      run[#run + 1] = at
    elseif not wrong.jumps_gaps then
      return wrong.flips_to_empty_square and run or found
    end
  end
  return wrong.flips_one_disc and { found[1] } or found
end

local function flips(board, me, square, unseen)
  local all = {}
  for _, name in ipairs(order) do
    local is_missed = wrong["misses_" .. name] or wrong.no_diagonals and name:find("_")
    if not is_missed and name ~= unseen and not (wrong.first_direction_only and #all > 0) then
      for _, at in ipairs(line_from(board, me, square, name)) do all[#all + 1] = at end
    end
  end
  return all
end

local function can_move(board, me)
  for square = 0, wrong.pass_ignores_h8 and 62 or 63 do
    if board[square] == "-" and #flips(board, me, square) > 0 then return true end
  end
  return false
end

local function is_legal(board, me, square)
  local is_free = board[square] == "-" or wrong.plays_on_any_disc
    or wrong.plays_on_own_disc and board[square] == me
  local unseen = wrong.legality_misses_south_west and "south_west"
  return is_free and (wrong.need_not_flip or #flips(board, me, square, unseen) > 0)
end

return function(line)
  local board, me, move = {}, line:sub(66, 66), line:sub(68)
  local other = me == "X" and "O" or "X"
  for square = 0, 63 do board[square] = line:sub(square + 1, square + 1) end
  if move == "pass" then
    if wrong.never_passes or can_move(board, me) and not wrong.passes_at_will then
      return "illegal"
    end
    return line:sub(1, 65) .. (wrong.pass_keeps_turn and me or other)
  end
  local square = (move:byte(2) - 49) * 8 + move:byte(1) - 97
  if not is_legal(board, me, square) then return "illegal" end
  local flipped = flips(board, me, square)
  board[square] = me
  for _, at in ipairs(flipped) do board[at] = me end
  for _, at in ipairs(wrong.flips_cascade and flipped or {}) do
    for _, more in ipairs(flips(board, me, at)) do board[more] = me end
  end
  local stays = wrong.turn_never_changes or wrong.passes_for_other and not can_move(board, other)
  return table.concat(board, "", 0, 63) .. " " .. (stays and me or other)
end
