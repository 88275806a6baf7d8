-- Prints everything that could differ between two runs of a player.
local reached, lines = {}, {}

--- Records the address of each function and table that can be reached from the value.
local function visit(value)
  if reached[value] or (type(value) ~= "table" and type(value) ~= "function") then return end
  reached[value] = true
  lines[#lines + 1] = ("%p"):format(value)
  for _, inner in pairs(type(value) == "table" and value or {}) do visit(inner) end
end

function move(game)
  visit({ _G, getmetatable(""), pairs({}), (ipairs({})), (utf8.codes("")), (utf8.codes("", true)) })
  visit({ game.moves, game.at, (("a"):gmatch("a")), coroutine.wrap(print) })
  for value in pairs(reached) do lines[#lines + 1] = tostring(value):sub(-5) end

  local weak, ties, survivors = setmetatable({}, { __mode = "k" }), {}, 0
  for i = 1, 2000 do
    weak[{}], ties[i] = load("return 'a chunk of more than forty bytes, number " .. i .. "'"), { i }
  end
  for _ in pairs(weak) do survivors = survivors + 1 end
  local function rank(tie) return (tie[1] < 3 or tie[1] % 1000 == 0) and 0 or 1 + tie[1] % 7 end
  table.sort(ties, function(a, b) return rank(a) < rank(b) end)
  for i = 1, #ties, 50 do lines[#lines + 1] = ties[i][1] end

  print(table.concat(lines, " "))
  print(survivors, collectgarbage("count"), math.random(1 << 40), os.time(), os.clock(), os.date())
  print(math.randomseed(), math.random(1 << 40), ("%p"):format(game), game:budget())
  return game:moves()[1]
end
