-- Ordinary Lua, which must print the same in the sandbox as in plain Lua.
print(("%5.2f %q %-4d| %s %x"):format(math.pi, "a\nb", 7, nil, 255), ("ab"):rep(3, "-"), "10" + 5)
print(string.unpack("<i2z", string.pack("<i2z", -2, "hi")))
print(utf8.char(233, 8364), utf8.len("é€"), utf8.codepoint("é€", 1, -1))
for place, code in utf8.codes("aé") do io.write(place, ":", code, " ") end
io.stdout:write("one ", 2, " ", 3.5):write("\n")
print(math.max(1, 2.5), 7 // 2, math.tointeger(3.0), math.type(1), tonumber("z", 36), select("#"))

local list = { 5, 2, 8, 1 }
table.insert(list, 2, 9)
table.sort(list, function(a, b) return a > b end)
print(table.remove(list, 1), table.concat(table.move(list, 1, 2, 3), ","), table.unpack(list, 2, 3))

local squares = coroutine.wrap(function()
  for i = 1, 3 do pcall(coroutine.yield, i * i) end
end)
print(squares(), squares(), squares(), coroutine.isyieldable())
print(load("return 1 + ...")(2), load("return x", "=name", "t", { x = 4 })(), load("x ="))
print(select(2, pcall(error, { code = 3 })).code, xpcall(error, string.upper, "caught", 0))

local class = { __tostring = function() return "thing" end, __gc = function() end }
class.__index, class.__close = { size = 3 }, function() print("closed") end
class.__pairs = function() return ipairs({ "proxy" }) end
do
  local thing <close> = setmetatable({}, class)
  print(thing, thing.size, getmetatable(thing) == class, type(class.__gc))
  for _, value in pairs(thing) do print(value) end
end
print(pairs({}) == next, pcall(setmetatable, setmetatable({}, { __metatable = 1 }), {}))
print(require("string") == string, os.date("!%Y-%m-%d", 86400), type(debug.traceback()))
math.randomseed(42)
print(math.random(1000), math.random(1000), collectgarbage(), collectgarbage("isrunning"))
