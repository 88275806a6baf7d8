-- Prints what the pattern functions give on random patterns, good and malformed, as checksums.
-- Plain Lua and the sandbox, which has a matcher of its own, must print the same.
local PIECES = {
  "a", "b", "c", "1", " ", ".", "%a", "%d", "%s", "%w", "%A", "%p", "%u", "%x", "%.", "%%", "%z",
  "[ab]", "[^a]", "[a-c]", "[%d-]", "[]]", "[^%]b]", "[a-]", "*", "*", "+", "-", "?", "(", ")",
  "()", "(a*)", "(.)", "(%w+)", "%1", "%2", "%0", "%b()", "%baa", "%f[%w]", "%f[^a]", "^", "$",
  "[", "]", "%", "%b", "%f", "\0", "\255",
}
local LETTERS = { "a", "a", "b", "c", "1", " ", "(", ")", "A", ".", "]", "-", "\0", "\255" }
local REPLACEMENTS = {
  "<%0>", "%1", "%2%%", "%", "%x", "", 7, { a = "A", b = false, [1] = 2.5, c = {} },
  function(first, second) return second or first ~= "a" and "[" .. first .. "]" end,
}

local state = 1
local function below(bound)
  state = state * 6364136223846793005 + 1442695040888963407
  return (state >> 33) % bound
end

local function join(pieces, most)
  local text = ""
  for _ = 1, below(most + 1) do text = text .. pieces[1 + below(#pieces)] end
  return text
end

local function all_matches(text, pattern, init)
  local found = {}
  for first, second in text:gmatch(pattern, init) do
    found[#found + 1] = first .. tostring(second)
  end
  return table.concat(found, "|")
end

local sum, matched = 0, 0
local function note(worked, ...)
  local values = table.pack(...)
  if not worked then values = { n = 1, (...):gsub("^.-:%d+: ", ""):sub(1, 20) } end
  matched = matched + (worked and values[1] and 1 or 0)
  for i = 1, values.n do
    for _, byte in ipairs({ (tostring(values[i]) .. ";"):byte(1, -1) }) do sum = sum * 31 + byte end
  end
end

for case = 1, 20000 do
  local text, pattern, init = join(LETTERS, 10), join(PIECES, 5), below(17) - 5
  note(pcall(string.find, text, pattern))
  note(pcall(string.find, text, pattern, init, case % 4 == 0))
  note(pcall(string.match, text, pattern, init))
  note(pcall(all_matches, text, pattern, case % 2 == 0 and init or nil))
  local most = case % 3 == 0 and below(4) - 1 or nil
  note(pcall(string.gsub, text, pattern, REPLACEMENTS[1 + below(#REPLACEMENTS)], most))
  if case % 500 == 0 then print(case, matched, sum) end
end
