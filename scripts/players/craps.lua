-- Craps: bets just enough to get ahead, and then leaves. It wins most games, but no betting
-- strategy beats the house on average, since the rare losses are large.

local start -- a global or an outer local lasts for the whole game

---@param game Craps
---@return integer bet or 0 to leave
function move(game)
  local board = game:board()
  start = start or board.bankroll
  local goal = math.max(board.target, start + 1) -- the target is 0 unless the rules set one
  if board.bankroll >= goal then return 0 end
  return math.min(goal - board.bankroll, board.bankroll, board.max_bet)
end
