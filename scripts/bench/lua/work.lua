-- Kinds of work that students' code does. Each runs the same in plain Lua and in the sandbox.
local work = {}

function work.loop() -- the worst case: the cheapest instructions, beside which counting weighs most
  local sum = 0
  for i = 1, 30000000 do sum = sum + i end
  return sum
end

function work.arithmetic()
  local sum, x = 0, 0.5
  for i = 1, 10000000 do
    sum = (sum + i * i) % 1000003
    x = x * 0.999 + i / 7
  end
  return sum + x
end

function work.calls()
  local function fibonacci(n) return n < 2 and n or fibonacci(n - 1) + fibonacci(n - 2) end
  return fibonacci(32)
end

function work.tables()
  local sum = 0
  for _ = 1, 30000 do
    local board = {}
    for row = 1, 8 do
      board[row] = {}
      for column = 1, 8 do board[row][column] = row * column end
    end
    for _, row in ipairs(board) do
      for _, cell in pairs(row) do sum = sum + cell end
    end
  end
  return sum
end

function work.library()
  local sum, stack = 0, {}
  for i = 1, 1000000 do
    table.insert(stack, math.max(math.floor(i / 3), math.random(100)))
    if i % 2 == 0 then sum = sum + math.abs(table.remove(stack)) end
  end
  return sum
end

function work.strings()
  local seen = {}
  for i = 1, 300000 do
    local key = ("%d,%d"):format(i % 97, i % 89) .. ("x"):rep(i % 5):upper()
    seen[key] = (seen[key] or 0) + key:byte(1) + #key:sub(2)
  end
  return seen
end

function work.patterns()
  local text, count = ("a1-b1 c12-c13, (pass) 4,4,0/5 "):rep(20), 0
  for _ = 1, 4000 do
    for _, row in text:gmatch("(%a)(%d+)") do count = count + #row end
    count = count + select(2, text:gsub("[%s,]+", " ")) + text:find("%b()%s*%d.-/5 $")
  end
  return count
end

function work.sorting()
  for _ = 1, 200 do
    local items = {}
    for i = 1, 1000 do items[i] = { score = math.random(1000) } end
    table.sort(items, function(a, b) return a.score > b.score end)
  end
end

function work.coroutines()
  local counter = coroutine.wrap(function()
    for i = 1, 1500000 do coroutine.yield(i) end
  end)
  while counter() do end
end

function work.reversi()
  local line = "--------" .. "--O-X---" .. "--OOXX--" .. "-XXOXO--" .. "--XOOOO-" .. "---XXO--"
  require("search")(require("rules")(line .. ("-"):rep(16) .. " X"), 6)
end

return work
