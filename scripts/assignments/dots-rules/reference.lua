-- Dots and Boxes: answer(line) turns POSITION TAB MOVE into the next position, or "illegal".
--
-- The board is its picture, as a grid of characters. Counting from 1, a dot has an odd row and an
-- odd column, a box has both even, and every other cell is a line.

---@alias Picture string[][]

local BLANK = "."

---@param text string rows separated by slashes
---@return Picture
local function parse(text)
  local picture = {}
  for row in text:gmatch("[^/]+") do
    local cells = {}
    for cell in row:gmatch(".") do cells[#cells + 1] = cell end
    picture[#picture + 1] = cells
  end
  return picture
end

---@param picture Picture
---@return string
local function format(picture)
  local rows = {}
  for y, cells in ipairs(picture) do rows[y] = table.concat(cells) end
  return table.concat(rows, "/")
end

---@param picture Picture
---@param x integer
---@param y integer
---@return string? # nil off the board
local function cell_at(picture, x, y)
  return picture[y] and picture[y][x]
end

--- The cell of a line such as "a1-b1", which is halfway between the cells of its dots.
---@param move string
---@return integer x, integer y
local function cell_of(move)
  local left, top, right, bottom = move:match("(%a)(%d+)%-(%a)(%d+)")
  local x = left:byte() + right:byte() - 2 * ("a"):byte() + 1
  return x, tonumber(top) + tonumber(bottom) - 1
end

--- Gives the box to the player if it has all four sides, and returns whether it did.
---@param picture Picture
---@param x integer
---@param y integer
---@param player string
---@return boolean
local function claim(picture, x, y, player)
  if not cell_at(picture, x, y) then return false end
  local sides = { picture[y - 1][x], picture[y + 1][x], picture[y][x - 1], picture[y][x + 1] }
  for _, side in ipairs(sides) do
    if side == BLANK then return false end
  end
  picture[y][x] = player
  return true
end

---@param line string
---@return string
function answer(line) -- luacheck: globals answer
  local text, player, move = line:match("(%S+) (%d)\t(%S+)")
  local picture = parse(text)
  local x, y = cell_of(move)
  if cell_at(picture, x, y) ~= BLANK then return "illegal" end

  local is_vertical = y % 2 == 0
  picture[y][x] = is_vertical and "|" or "-"
  local dx = is_vertical and 1 or 0
  local dy = 1 - dx
  local took_first = claim(picture, x - dx, y - dy, player)
  local took_second = claim(picture, x + dx, y + dy, player)
  if not (took_first or took_second) then player = player == "1" and "2" or "1" end
  return format(picture) .. " " .. player
end
