-- Solves a Sudoku of any size by backtracking, always at the cell with the fewest candidates.
-- Try:  sudoku-gen -d hard | sudoku-solve -p sudoku-solve.lua

local BOX_HEIGHT = { [4] = 2, [6] = 2, [9] = 3, [12] = 3, [16] = 4, [25] = 5 }

---@param grid Grid
---@return Grid?
function solve(grid)
  local size = #grid
  local height = BOX_HEIGHT[size]
  -- The digits in each row, column and box, as a bit set: digit d is 1 << d.
  local rows, columns, boxes, blanks = {}, {}, {}, {}
  for i = 1, size do rows[i], columns[i], boxes[i] = 0, 0, 0 end

  --- Adds the digit to the cell's three sets, or removes it.
  ---@param cell { row: integer, column: integer, box: integer }
  ---@param digit integer
  local function toggle(cell, digit)
    rows[cell.row] = rows[cell.row] ~ 1 << digit
    columns[cell.column] = columns[cell.column] ~ 1 << digit
    boxes[cell.box] = boxes[cell.box] ~ 1 << digit
  end

  for row = 1, size do
    for column = 1, size do
      local box = (row - 1) // height * height + (column - 1) // (size // height) + 1
      local cell = { row = row, column = column, box = box }
      if grid[row][column] == 0 then
        blanks[#blanks + 1] = cell
      else
        toggle(cell, grid[row][column])
      end
    end
  end

  local all = (1 << size + 1) - 2
  local count_of = setmetatable({ [0] = 0 }, { -- the number of bits in a set, memoised
    __index = function(counts, set)
      counts[set] = counts[set & set - 1] + 1
      return counts[set]
    end,
  })

  --- Fills the blanks from `first` on.
  ---@param first integer
  ---@return boolean
  local function fill(first)
    if first > #blanks then return true end
    local tightest, choices, fewest = first, 0, size + 1
    for i = first, #blanks do
      local cell = blanks[i]
      local free = all & ~(rows[cell.row] | columns[cell.column] | boxes[cell.box])
      if count_of[free] < fewest then
        tightest, choices, fewest = i, free, count_of[free]
        if fewest <= 1 then break end
      end
    end
    local cell = blanks[tightest]
    blanks[first], blanks[tightest] = cell, blanks[first]
    for digit = 1, size do
      if choices & 1 << digit ~= 0 then
        grid[cell.row][cell.column] = digit
        toggle(cell, digit)
        if fill(first + 1) then return true end
        toggle(cell, digit)
      end
    end
    return false
  end

  return fill(1) and grid or nil
end
