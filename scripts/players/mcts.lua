-- Monte Carlo tree search: plays many random games (playouts), more often through the moves that
-- have won, and picks the most visited move. It needs no evaluation function.
-- Plays Dots, Reversi and Mancala. Try:  reversi-play --new -1 mcts.lua:playouts=2000
--
-- It is weakest at Dots. Random play leaves boxes untaken, so a playout hardly shows that a line
-- gave a box away.

local PLAYOUTS = options.playouts or 400
local EXPLORATION = 0.7 -- how much a rarely visited move is favoured
local FREE_EXPLORATION = 3 -- the same for a move that earns another, as it is seldom bad

local random = math.random

-- What a result is worth to each player, by winner. A draw is half.
local POINTS = { { [0] = 0.5, 1, 0 }, { [0] = 0.5, 0, 1 } }

--- A table that works out f(n) when it is first read. Reading it costs far less than a call.
---@param f fun(n: integer): number
---@return number[]
local function memoised(f)
  return setmetatable({}, {
    __index = function(values, n)
      values[n] = f(n)
      return values[n]
    end,
  })
end

local SQRT = memoised(math.sqrt)
local SQRT_LOG = memoised(function(n) return math.sqrt(math.log(n)) end)

--- A move that has been tried, and its results for the player who made it.
---@class Edge
---@field move Move
---@field exploration number
---@field visits integer
---@field wins number
---@field rate number wins / visits
---@field bonus number the part of the exploration bonus that changes only with `visits`
---@field child Node|false made on the second visit, so most edges never need one

--- Each node keeps its own copy of the game, so walking down the tree plays no moves.
---@class Node
---@field game Game
---@field mover integer 0 when the game is over
---@field untried Move[]
---@field edges Edge[]

---@param game Game
---@return Node
local function new_node(game)
  return { game = game, mover = game:turn(), untried = game:moves(), edges = {} }
end

--- Expansion and simulation: gives a random untried move an edge, and plays out from it.
---@param node Node
---@return Edge edge
---@return integer winner
local function expand(node)
  local game, untried, edges = node.game, node.untried, node.edges
  local last = #untried
  local pick = random(last)
  local chosen = untried[pick]
  untried[pick] = untried[last]
  untried[last] = nil
  game:play(chosen)
  local exploration = game:turn() == node.mover and FREE_EXPLORATION or EXPLORATION
  local winner = game:playout()
  game:undo()
  local edge = {
    move = chosen, exploration = exploration,
    visits = 0, wins = 0, rate = 0, bonus = 0, child = false,
  }
  edges[#edges + 1] = edge
  return edge, winner
end

---@param node Node
---@param edge Edge
---@return Node
local function add_child(node, edge)
  local game = node.game:copy()
  game:play(edge.move)
  edge.child = new_node(game)
  return edge.child
end

--- One iteration: selection, expansion by one move, a playout, and backpropagation of the result.
---@param node Node
---@param total integer how often the node has been visited
---@return integer winner
local function explore(node, total)
  local edge, winner
  if node.untried[1] then
    edge, winner = expand(node)
  elseif node.mover == 0 then
    return node.game:playout()
  else
    -- Selection by UCB1: the move with the highest sum of win rate and exploration bonus.
    local edges, spread, best_bound = node.edges, SQRT_LOG[total], -1
    for i = 1, #edges do
      local candidate = edges[i]
      local bound = candidate.rate + candidate.bonus * spread
      if bound > best_bound then edge, best_bound = candidate, bound end
    end
    winner = explore(edge.child or add_child(node, edge), edge.visits)
  end

  -- Careful: after a free move the same player moves again, so the levels of the tree do not
  -- alternate. Each node remembers who moves, and counts that player's wins.
  local visits, wins = edge.visits + 1, edge.wins + POINTS[node.mover][winner]
  edge.visits = visits
  edge.wins = wins
  edge.rate = wins / visits
  edge.bonus = edge.exploration / SQRT[visits]
  return winner
end

---@param game Game
---@return Move
function move(game)
  local root, total = new_node(game), 0
  repeat
    explore(root, total)
    total = total + 1
  until total >= PLAYOUTS or game:budget() < 0.25
  local best = root.edges[1]
  for _, edge in ipairs(root.edges) do
    if edge.visits + edge.wins > best.visits + best.wins then best = edge end
  end
  return best.move
end
