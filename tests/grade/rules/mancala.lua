-- Mancala as two rows, which shares no code with Gamebox or with the reference solution.
local wrong = ...

local function total(row, pits)
  local sum = 0
  for pit = 1, pits do sum = sum + row[pit] end
  return sum
end

local function sow(rows, me, pit, n)
  local side, start, hand = me, pit, rows[me][pit]
  if not wrong.pit_not_emptied then rows[me][pit] = 0 end
  if wrong.starts_in_same_pit then pit = pit - 1 end
  if wrong.one_lap_at_most then hand = math.min(hand, 2 * n + 1) end
  while hand > 0 do
    pit = pit + 1
    if pit > n + 1 then side, pit = 3 - side, 1 end
    local skips = pit == n + 1 and side ~= me and not wrong.sows_other_store
    if wrong.player_2_sows_other_store and me == 2 then skips = false end
    if wrong.skips_own_store and pit == n + 1 then skips = true end
    if wrong.skips_starting_pit and side == me and pit == start then skips = true end
    if not skips then rows[side][pit] = rows[side][pit] + 1 end
    if not skips or wrong.skip_costs_a_pebble then hand = hand - 1 end
  end
  return side, pit
end

local function capture(rows, me, side, pit, n, needs_pebbles)
  local opposite = wrong.captures_same_index and pit or n + 1 - pit
  local count = rows[side][pit]
  if wrong.no_capture or wrong.only_player_1_captures and me == 2 then return false end
  if side ~= me and not wrong.captures_on_either_side then return false end
  if count ~= 1 and not wrong.captures_from_full_pit then return false end
  if wrong.no_capture_in_last_pit and pit == n then return false end
  if wrong.no_capture_in_first_pit and pit == 1 then return false end
  if rows[3 - side][opposite] == 0 and needs_pebbles then return false end
  local store = wrong.captures_into_store_1 and rows[1] or rows[me]
  store[n + 1] = store[n + 1] + rows[3 - side][opposite]
  rows[3 - side][opposite] = 0
  if not wrong.capture_leaves_own_pebble then
    store[n + 1], rows[side][pit] = store[n + 1] + count, 0
  end
  return true
end

local function sweep(rows, me, n)
  local seen = wrong.end_ignores_last_pit and n - 1 or n
  local over = total(rows[me], seen) == 0
    or total(rows[3 - me], seen) == 0 and not wrong.end_checks_only_mover
  if wrong.ends_on_majority then
    local all = total(rows[1], n + 1) + total(rows[2], n + 1)
    over = over or 2 * math.max(rows[1][n + 1], rows[2][n + 1]) > all
  end
  if wrong.no_sweep or not over then return end
  for side = 1, 2 do
    local store = wrong.sweep_goes_to_mover and rows[me] or rows[side]
    store[n + 1] = store[n + 1] + total(rows[side], n)
    for pit = 1, wrong.sweep_leaves_pits and 0 or n do rows[side][pit] = 0 end
  end
end

return function(line)
  local first, second, me, variant, move = line:match("(.*)/(%S*) (%d)(.*)\t(%d+)")
  local rows = { {}, {} }
  for side, text in ipairs { first, second } do
    for count in text:gmatch("%d+") do table.insert(rows[side], tonumber(count)) end
  end
  local n = #rows[1] - 1
  me, move = tonumber(me), tonumber(move)
  if move == 0 and wrong.pit_0_is_a_move then move = n end
  if move < 1 or move > (wrong.store_is_a_move and n + 1 or n) then return "illegal" end
  local checked = wrong.checks_player_1s_pit and rows[1][move] == 0
  if checked or rows[me][move] == 0 and not wrong.empty_pit_is_a_move then return "illegal" end

  local short_move = move + rows[me][move] <= n + 1
  local side, pit = sow(rows, me, move, n)
  local again = pit == n + 1 and side == me
  if wrong.sweeps_before_capture then sweep(rows, me, n) end
  local needs_pebbles = variant ~= "" and not wrong.ignores_nonempty or wrong.capture_needs_pebbles
  local captured = pit <= n and (short_move or not wrong.no_capture_after_lap)
    and capture(rows, me, side, pit, n, needs_pebbles)
  if not (wrong.sweeps_before_capture or again and wrong.no_sweep_after_free_move) then
    sweep(rows, me, n)
  end
  if wrong.no_free_move or wrong.no_free_move_after_lap and not short_move then again = false end
  if wrong.turn_never_changes or captured and wrong.free_move_after_capture then again = true end
  return ("%s/%s %d%s"):format(table.concat(rows[1], ","), table.concat(rows[2], ","),
    again and me or 3 - me, variant)
end
