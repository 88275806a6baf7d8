--- Returns the answer to one line, as a string.
---@param line string
---@return string
function answer(line)
  print("given", line)
  return "unfinished"
end
