-- Craps as a state machine, which shares no code with Gamebox or with the reference solution.
local wrong = ...

local function come_out(sum, first)
  if sum == 12 and wrong.twelve_wins then return "win" end
  if sum == 11 and wrong.eleven_is_a_point or sum == 3 and wrong.three_is_a_point then return end
  if sum == 12 and wrong.twelve_is_a_point then return end
  if sum == 7 and wrong.first_seven_loses or sum == 4 and wrong.four_is_craps then return "lose" end
  if wrong.doubles_win and sum == 2 * first and sum > 2 and sum < 12 then return "win" end
  if sum == 7 or sum == 11 then return "win" end
  if sum <= 3 or sum == 12 then return "lose" end
end

local function later(sum, point)
  if sum == point then return wrong.point_loses and "lose" or "win" end
  if sum == 7 then return wrong.seven_always_wins and "win" or "lose" end
  if sum == 11 and wrong.eleven_always_wins then return "win" end
  if sum == 11 and wrong.later_eleven_loses then return "lose" end
  if (sum <= 3 or sum == 12) and wrong.craps_always_loses then return "lose" end
end

return function(line)
  local rolls, point, point_die, result = 0, nil, nil, nil
  for first, second in line:gmatch("(%d) (%d)") do
    local sum = tonumber(first) + tonumber(second)
    rolls = rolls + 1
    if not point then
      result, point, point_die = come_out(sum, tonumber(first)), sum, first
    elseif sum ~= point or first == point_die or not wrong.point_needs_same_dice then
      result = later(sum, point)
      if wrong.point_moves then point = sum end
    end
    if wrong.gives_up_after_ten and rolls == 10 then result = result or "lose" end
    if result then break end
  end
  if wrong.last_seven_is_not_counted and result == "lose" and rolls > 1 then rolls = rolls - 1 end
  return ("%s %d"):format(result, rolls)
end
