-- Samples every known source of nondeterminism in a Lua script. The results and the number of
-- steps used make up the fingerprint of this machine's Lua.

---@return string release
---@return string seen
local function self_test()
  local seen, keys, numbers = {}, {}, {}
  for i = 1, 40 do
    keys["key" .. i], keys[{}], keys[function() return i end] = i, -i, 100 + i
  end
  keys[print], keys[pairs({})], keys[coroutine.create(print)] = 200, 201, 202
  for _, value in pairs(keys) do seen[#seen + 1] = value end

  -- A lopsided split makes table.sort draw its pivots; the order of ties shows which it drew.
  for i = 1, 600 do numbers[i] = { i, (i < 4 or i > 598 or i == 300) and 0 or math.random(9) } end
  table.sort(numbers, function(a, b) return a[2] < b[2] end)
  for i = 1, #numbers, 7 do seen[#seen + 1] = numbers[i][1] end

  math.randomseed()
  seen[#seen + 1] = table.concat({
    math.random(1 << 40), tostring({}), tostring(print), collectgarbage("count"), os.time(),
    os.clock(), os.date(), (("a b"):gsub("%w", "%0%0")),
  }, " ")
  return _RELEASE, table.concat(seen, " ") -- luacheck: read globals _RELEASE
end

return { self_test = self_test }
