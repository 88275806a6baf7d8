-- Craps: bets just enough to get ahead, and then leaves. It leaves richer from most visits; but no
-- way of betting beats the house on average, as the rare losses are large.

local start -- a global or an outer local lasts for the whole game

---@param game Craps
---@return integer bet or 0 to leave
function move(game)
  local seen = game:board()
  start = start or seen.bankroll
  local goal = math.max(seen.target, start + 1) -- the target is 0 unless the rules set one
  if seen.bankroll >= goal then return 0 end
  return math.min(goal - seen.bankroll, seen.bankroll, seen.max_bet)
end
