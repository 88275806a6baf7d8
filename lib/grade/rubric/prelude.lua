-- Runs before a rubric. Removes everything that could access files, evade the instruction limit or
-- vary between runs.
local next, sort = next, table.sort

-- Lua would read hidden = True as nil, and the test would go into the handout.
setmetatable(_G, {
  __index = function(_, name)
    local cause = "the global '%s' has no value: write true or false, or put words in quotes"
    error(cause:format(name), 2)
  end,
})

for _, name in ipairs {
  "collectgarbage", "coroutine", "debug", "dofile", "io", "load", "loadfile", "next", "os",
  "package", "pcall", "print", "require", "setmetatable", "warn", "xpcall",
} do
  _G[name] = nil
end
math.randomseed(0)
math.randomseed = nil -- luacheck: ignore

--- Orders numbers before strings, and each type by value.
local function before(a, b)
  if type(a) ~= type(b) then return type(a) < type(b) end
  return a < b
end

--- Iterates in sorted order, because Lua's own order varies between runs.
---@param items table
function _G.pairs(items)
  local keys, at = {}, 0
  for key in next, items do keys[#keys + 1] = key end
  sort(keys, before)
  return function()
    at = at + 1
    return keys[at], items[keys[at]]
  end
end
