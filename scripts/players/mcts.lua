-- Monte Carlo tree search: plays many random games (playouts), more often through the moves that
-- have won, and picks the most visited move. It needs no evaluation function.
-- Plays Dots, Reversi and Mancala. Try:  reversi-play --new -1 mcts.lua:playouts=2000
--
-- It is weakest at Dots. Random play leaves boxes untaken, so a playout hardly shows that a line
-- gave a box away.

local PLAYOUTS = options.playouts or 400
local EXPLORATION = 0.7 -- how much a rarely visited move is favoured
local FREE_EXPLORATION = 3 -- the same for a move that earns another, as it is seldom bad

---@class Node
---@field move Move? the move that leads here
---@field mover Player? who made it
---@field exploration number
---@field untried Move[]
---@field children Node[]
---@field visits integer
---@field wins number for the mover; a draw is half
---@field win_rate number
---@field uncertainty number the exploration bonus, without the part that depends on the parent

---@param game Game the position after the move
---@param played Move?
---@param mover Player?
---@return Node
local function new_node(game, played, mover)
  return {
    move = played,
    mover = mover,
    exploration = game:turn() == mover and FREE_EXPLORATION or EXPLORATION,
    untried = game:moves(),
    children = {},
    visits = 0,
    wins = 0,
    win_rate = 0,
    uncertainty = 0,
  }
end

--- Selection by UCB1: the child with the highest sum of win rate and exploration bonus.
---@param node Node
---@return Node
local function select_child(node)
  local best, best_bound = nil, -1
  local children, spread = node.children, math.sqrt(math.log(node.visits))
  for i = 1, #children do
    local child = children[i]
    local bound = child.win_rate + child.uncertainty * spread
    if bound > best_bound then best, best_bound = child, bound end
  end
  return best
end

--- One iteration: selection, expansion by one node, a playout, and backpropagation of the result.
---@param node Node
---@param game Game
local function explore(node, game)
  local path = { node }
  while #node.untried == 0 and #node.children > 0 do
    node = select_child(node)
    game:play(node.move)
    path[#path + 1] = node
  end
  if #node.untried > 0 then
    local mover, candidate = game:turn(), table.remove(node.untried, math.random(#node.untried))
    game:play(candidate)
    local child = new_node(game, candidate, mover)
    node.children[#node.children + 1] = child
    path[#path + 1] = child
  end
  local winner = game:playout()
  for _, visited in ipairs(path) do
    -- Careful: after a free move the same player moves again, so the levels of the tree do not
    -- alternate. Each node remembers who moved, and counts that player's wins.
    visited.visits = visited.visits + 1
    visited.wins = visited.wins + (winner == visited.mover and 1 or winner == 0 and 0.5 or 0)
    visited.win_rate = visited.wins / visited.visits
    visited.uncertainty = visited.exploration / visited.visits ^ 0.5
  end
end

---@param game Game
---@return Move
function move(game)
  local root = new_node(game)
  repeat
    explore(root, game:copy())
  until root.visits >= PLAYOUTS or game:budget() < 0.25
  local best = root.children[1]
  for _, child in ipairs(root.children) do
    if child.visits + child.wins > best.visits + best.wins then best = child end
  end
  return best.move
end
