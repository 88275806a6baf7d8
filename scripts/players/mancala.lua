-- Mancala: takes a free move if there is one, and otherwise sows the pit nearest its store.

---@param game Mancala
---@return Move
function move(game)
  local me, pits = game:turn(), game:moves()
  local store = #game:board()[me] -- the store comes after the last pit
  for i = #pits, 1, -1 do
    if pits[i] + game:pit(me, pits[i]) == store then return pits[i] end
  end
  return pits[#pits]
end
