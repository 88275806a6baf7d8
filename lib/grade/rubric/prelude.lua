-- Runs before a rubric, to take away what could reach outside, escape the bound on its work or
-- differ from one run to the next.
local next, sort = next, table.sort

-- Lua would read hidden = True as nil, and the test would go into the handout.
setmetatable(_G, {
  __index = function(_, name)
    local cause = "the global '%s' has no value: write true or false, or put words in quotes"
    error(cause:format(name), 2)
  end,
})

for _, name in ipairs {
  "collectgarbage", "dofile", "load", "loadfile", "next", "pcall", "print", "setmetatable", "warn",
  "xpcall",
} do
  _G[name] = nil
end
math.randomseed(0)
math.randomseed = nil -- luacheck: ignore

--- Numbers before strings, and each kind in order.
local function before(a, b)
  if type(a) ~= type(b) then return type(a) < type(b) end
  return a < b
end

--- Lua's own order of keys changes from run to run.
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
