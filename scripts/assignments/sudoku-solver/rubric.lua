-- The first four tests blank a few cells of one grid, so that each needs just one rule.
-- See gamebox-rubric(5).
local GRID = "936751482182694537475832691243578169759316824861429753598247316624183975317965248"

--- Two puzzles for each list of cells to blank. The second has every digit d replaced by 10 - d,
--- so a solver that lacks a rule guesses wrong in one of them, whichever digit it tries first.
---@param lists integer[][] cells, from 0, row by row
---@return table[]
local function blanking(lists)
  local cases = {}
  for _, cells in ipairs(lists) do
    local puzzle = GRID
    for _, cell in ipairs(cells) do puzzle = puzzle:sub(1, cell) .. "." .. puzzle:sub(cell + 2) end
    local mirrored = puzzle:gsub("%d", function(digit) return 10 - tonumber(digit) end)
    cases[#cases + 1] = { question = puzzle }
    cases[#cases + 1] = { question = mirrored }
  end
  return cases
end

---@param step integer
---@return integer[] # the cells that are not multiples of the step
local function all_but_every(step)
  local cells = {}
  for cell = 0, 80 do
    if cell % step ~= 0 then cells[#cells + 1] = cell end
  end
  return cells
end

return {
  game = "sudoku-solve",
  title = "Sudoku solver",
  file = "player.lua",
  patience = 2,
  -- Room for plain backtracking, which is slow on a few puzzles.
  limits = { steps = 5e8 },
  cpu = 20,
  tests = {
    { name = "Finding the blanks", points = 5, all_or_nothing = true,
      cases = blanking { {}, { 0, 80 } },
      hint = "Fill in every blank, from the first cell to the last." },
    -- Two cells of one column and box: only their rows tell them apart.
    { name = "Rows", points = 10, all_or_nothing = true,
      cases = blanking { { 0, 9 }, { 71, 80 } },
      hint = "A digit may appear only once in its row." },
    { name = "Columns", points = 10, all_or_nothing = true,
      cases = blanking { { 0, 1 }, { 79, 80 } },
      hint = "A digit may appear only once in its column." },
    -- The corners of a rectangle, in four boxes, whose digits could swap but for the boxes.
    { name = "Boxes", points = 10, all_or_nothing = true,
      cases = blanking { { 13, 17, 31, 35 }, { 9, 12, 63, 66 }, { 45, 53, 72, 80 } },
      hint = "A digit may appear only once in its 3x3 box." },
    -- These have many solutions, so a given that is overwritten seldom gets its digit back.
    { name = "The givens", points = 10, all_or_nothing = true,
      cases = blanking { all_but_every(4), all_but_every(10) },
      hint = "Never change or blank a given, even when you backtrack past it." },
    { name = "Easy puzzles", points = 10, pose = "easy", count = 4, all_or_nothing = true },
    { name = "Backtracking", points = 20, pose = "expert", count = 4, all_or_nothing = true,
      hint = "Guess a digit, and if that leads nowhere, blank the cell again and try the next." },
    { name = "The empty grid", points = 5, question = ("."):rep(81),
      hint = "A puzzle may have many solutions. Stop at the first." },
    { name = "Unseen puzzles", points = 20, hidden = true, all_or_nothing = true,
      cases = { { pose = "medium", count = 3 }, { pose = "hard", count = 3 } } },
  },
}
