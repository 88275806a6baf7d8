-- Learns Reversi by playing against itself, with temporal differences (TD(lambda); Sutton, 1988).
-- After each game it walks back from the end, and nudges the value of each position towards the
-- values that came after it. The result thus seeps back to the moves that caused it.
-- Run it with plain Lua, in this folder:  lua5.4 train.lua [GAMES [SIZE]] > weights.lua

local gamebox = require "gamebox"
local evaluate = require "evaluate"

local GAMES = assert(tonumber(arg[1] or 2000), "GAMES must be a number")
local SIZE = arg[2] or 8 -- weights suit the board that they were learned on
local LEARNING_RATE = 0.01 -- at first; it falls to 0, so that the weights settle
local LAMBDA = 0.95 -- 0 learns from the next position alone, and 1 from the final result alone
local EXPLORATION = 0.15 -- the share of random moves, without which every game would be the same

--- One step of gradient descent on the squared difference between the value and `target`.
---@param weights Weights
---@param game Reversi
---@param target number
---@param rate number
---@return number value before the step
local function learn(weights, game, target, rate)
  local value = evaluate.value(weights, game)
  local slope = (1 - math.abs(value)) ^ 2 -- of the squashing function
  local features, phase = evaluate.features(game)
  for i, feature in ipairs(features) do
    weights[phase][i] = weights[phase][i] + rate * (target - value) * slope * feature
  end
  return value
end

---@param weights Weights
---@return Reversi finished
local function play_against_itself(weights)
  local game = gamebox.new("reversi", { size = SIZE })
  while not game:over() do
    local moves = game:moves()
    local explores = math.random() < EXPLORATION
    game:play(explores and moves[math.random(#moves)] or evaluate.best_move(weights, game, 1))
  end
  return game
end

---@param weights Weights
---@param game Reversi a finished game
---@param rate number
local function learn_from_game(weights, game, rate)
  local target = evaluate.value(weights, game)
  for _ = 1, #game:history() do
    game:undo()
    local value = learn(weights, game, target, rate)
    target = LAMBDA * target + (1 - LAMBDA) * value
  end
end

local weights = {} ---@type Weights
for phase = 1, evaluate.PHASES do
  weights[phase] = {}
  for i = 1, evaluate.FEATURES do weights[phase][i] = 0 end
end

math.randomseed(1)
for played = 0, GAMES - 1 do
  learn_from_game(weights, play_against_itself(weights), LEARNING_RATE * (1 - played / GAMES))
end

print("return {")
for _, row in ipairs(weights) do
  print("  { " .. ("%.3f, "):rep(#row):format(table.unpack(row)) .. "},")
end
print("}")
