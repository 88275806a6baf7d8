-- The expected values, and the numbers of calls, come from the reference. See gamebox-rubric(5).

--- A test that gives its points only if the function agrees with the reference in every case.
---@param call string
---@param depth integer
---@param test table
---@return table
local function compare(call, depth, test)
  test.call, test.arguments = call, { depth }
  test.reference, test.all_or_nothing = "reference.lua", true
  return test
end

local ANY = { min = 1, max = 24 } -- random moves from the start

return {
  game = "mancala",
  title = "Minimax and alpha-beta",
  file = "player.lua",
  patience = 2,
  tests = {
    compare("minimax", 0, { name = "The lead", points = 5, opening = ANY, count = 12,
      hint = "At depth 0, return the store of the player to move, less the other store." }),
    -- In these two tests, no free move or end of the game is within the depth.
    compare("minimax", 1, { name = "The depth", points = 10,
      cases = { { position = "0,2,3,7,1,0,14/4,1,0,7,1,0,8 1" },
                { position = "0,0,2,0,1,2,27/2,1,2,0,3,0,8 2" },
                { position = "1,2,0,0,7,1,5/1,4,1,1,4,3,18 2" } },
      hint = "At depth 1, try each move once, and return your best lead after it." }),
    compare("minimax", 2, { name = "The opponent's reply", points = 15,
      cases = { { position = "2,0,0,7,4,3,6/1,3,1,4,3,0,14 1" },
                { position = "4,7,0,7,1,3,12/2,1,0,0,0,2,9 2" },
                { position = "2,1,2,0,0,3,24/2,2,2,0,1,0,9 1", arguments = { 3 } },
                { position = "2,1,0,0,1,4,18/4,0,7,1,0,3,7 2", arguments = { 3 } } },
      hint = "The opponent chooses the move that is worst for you." }),
    compare("minimax", 3, { name = "Free moves", points = 10, opening = ANY, count = 20,
      hint = "Turns do not always alternate: ask game:turn(). A free move uses up depth too." }),
    compare("minimax", 2, { name = "The end of the game", points = 5,
      cases = { { position = "0,0,0,0,0,2,25/0,3,0,0,1,0,17 1" },
                { position = "0,3,0,0,1,0,25/0,0,0,0,0,2,17 2" },
                { position = "0,0,0,0,0,1,20/0,3,0,0,1,0,23 1" },
                { position = "1,0,0,0,0,0,26/0,0,0,0,0,1,20 1", arguments = { 4 } } },
      hint = "Stop when game:over(). Then game:turn() is 0, so remember whose lead you want." }),
    compare("alphabeta", 5, { name = "Alpha-beta's values", points = 15, opening = ANY, count = 20,
      hint = "Pruning never changes the value. Cut off only when alpha reaches beta." }),
    compare("alphabeta", 6, { name = "Pruning", points = 10, opening = 4, count = 4,
      calls = { min = 1, max_ratio = 3 },
      hint = "Pass alpha and beta down, and stop trying moves when alpha reaches beta." }),
    compare("alphabeta", 5, { name = "Every cut-off", points = 10, opening = ANY, count = 12,
      calls = { min = 1, max_ratio = 1 },
      hint = "Cut off when alpha equals beta too, for both players, and tighten the bounds at the "
        .. "root as well. Try the moves in the order of game:moves()." }),
    compare("best_move", 4, { name = "The best move", points = 10, opening = ANY, count = 20,
      hint = "Change your choice only for a strictly better value: an equal one may be a bound." }),
    compare("alphabeta", 6, { name = "Unseen positions", points = 10, hidden = true,
      opening = { min = 10, max = 40 }, count = 20 }),
  },
}
