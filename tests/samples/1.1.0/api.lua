-- Uses all that release 1.1.0 added to the Lua API of a match and of the tasks.
local extras = {}

function extras.reversi(game)
  assert(game:mobility(game:turn()) == #game:moves() or game:moves()[1] == "pass")
end

function extras.dots(game)
  local boxes = game:boxes(game:moves()[1])
  assert(#boxes <= 2 and game:sides(boxes[1][1], boxes[1][2]) < 4)
end

function move(game)
  local key, played, choice = game:key(), #game:history(), game:moves()[1]
  local used, left = game:steps()
  assert(used >= 0 and left > 0)
  assert(game:playout() <= 2 and game:key() == key and #game:history() == played)
  game:note("after " .. played)
  if extras[options.game] then extras[options.game](game) end
  return choice
end

-- The cheapest path, by relaxing every tile until nothing improves.
function cheapest(maze)
  local cost, before, queue = { [maze:start()] = 0 }, {}, { maze:start() }
  for _, from in ipairs(queue) do
    for _, to in ipairs(maze:neighbours(from)) do
      if cost[from] + maze:cost(to) < (cost[to] or math.huge) then
        cost[to], before[to], queue[#queue + 1] = cost[from] + maze:cost(to), from, to
      end
    end
  end
  local path = { maze:goal() }
  assert(maze:is_goal(path[1]))
  while before[path[1]] do table.insert(path, 1, before[path[1]]) end
  return path
end

function count(game)
  return #game:moves(), game:moves()[1]
end

-- For craps-rules.
function answer(line)
  local rolls, point = 0, nil
  for first, second in line:gmatch("(%d) (%d)") do
    local sum = tonumber(first) + tonumber(second)
    rolls = rolls + 1
    if sum == point or not point and (sum == 7 or sum == 11) then return "win " .. rolls end
    if sum == 7 or not point and (sum <= 3 or sum == 12) then return "lose " .. rolls end
    point = point or sum
  end
end
