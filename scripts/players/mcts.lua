-- Monte Carlo tree search: plays many random games (playouts), more often through the moves that
-- have won, and picks the most visited move. It needs no evaluation function.
-- Plays Dots, Reversi and Mancala. Try:  reversi-play --new -1 mcts.lua:playouts=2000
--
-- It is weakest at Dots. Random play leaves boxes untaken, so a playout hardly shows that a line
-- gave a box away.

local PLAYOUTS = options.playouts or 400
local EXPLORATION = 0.7 -- how much a rarely visited move is favoured
local FREE_EXPLORATION = 3 -- the same for a move that earns another, as it is seldom bad

local sqrt, log, random = math.sqrt, math.log, math.random

--- A node is made only for a position that is visited twice. Its arrays are indexed by move.
---@class Node
---@field mover Player
---@field moves Move[] the first `tried` have been played
---@field tried integer
---@field total integer the sum of `visits`
---@field visits integer[]
---@field wins number[] for the mover; a draw is half
---@field rates number[] wins / visits
---@field bonuses number[] the part of the exploration bonus that does not depend on `total`
---@field children Node[]

---@param game Game
---@return Node
local function new_node(game)
  return {
    mover = game:turn(), moves = game:moves(), tried = 0, total = 0,
    visits = {}, wins = {}, rates = {}, bonuses = {}, children = {},
  }
end

--- Selection by UCB1: the move with the highest sum of win rate and exploration bonus.
---@param node Node
---@return integer index
local function select_move(node)
  local rates, bonuses, spread = node.rates, node.bonuses, sqrt(log(node.total))
  local best, best_bound = 1, -1
  for i = 1, node.tried do
    local bound = rates[i] + bonuses[i] * spread
    if bound > best_bound then best, best_bound = i, bound end
  end
  return best
end

--- Expansion: brings a random untried move forward.
---@param node Node
---@return integer index
local function expand(node)
  local moves, index = node.moves, node.tried + 1
  local pick = random(index, #moves)
  moves[index], moves[pick] = moves[pick], moves[index]
  node.tried, node.visits[index], node.wins[index] = index, 0, 0
  return index
end

--- One iteration: selection, expansion by one move, a playout, and backpropagation of the result.
---@param node Node
---@param game Game left as it was found
---@return integer winner
local function explore(node, game)
  local is_new = node.tried < #node.moves
  local index = is_new and expand(node) or select_move(node)
  game:play(node.moves[index])
  local next_mover = game:turn()
  local winner
  if is_new or next_mover == 0 then
    winner = game:playout()
  else
    node.children[index] = node.children[index] or new_node(game)
    winner = explore(node.children[index], game)
  end
  game:undo()

  -- Careful: after a free move the same player moves again, so the levels of the tree do not
  -- alternate. Each node remembers who moves, and counts that player's wins.
  local visits = node.visits[index] + 1
  local wins = node.wins[index] + (winner == node.mover and 1 or winner == 0 and 0.5 or 0)
  local exploration = next_mover == node.mover and FREE_EXPLORATION or EXPLORATION
  node.total, node.visits[index], node.wins[index] = node.total + 1, visits, wins
  node.rates[index], node.bonuses[index] = wins / visits, exploration / visits ^ 0.5
  return winner
end

---@param game Game
---@return Move
function move(game)
  local root = new_node(game)
  repeat
    explore(root, game)
  until root.total >= PLAYOUTS or game:budget() < 0.25
  local best = 1
  for i = 2, root.tried do
    if root.visits[i] + root.wins[i] > root.visits[best] + root.wins[best] then best = i end
  end
  return root.moves[best]
end
