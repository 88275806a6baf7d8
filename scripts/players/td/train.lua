-- Learns Reversi by playing against itself, with temporal differences (TD(0); Sutton, 1988): after
-- each move, the value of a position is nudged towards the value of the best position after it. The
-- result of each game thus seeps back to the moves that caused it.
-- Run it with plain Lua, in this folder:  lua5.4 train.lua [GAMES] > weights.lua

local gamebox = require "gamebox"
local evaluate = require "evaluate"

local GAMES = tonumber(arg[1]) or 3000
local LEARNING_RATE = 0.004 -- at first; it falls to 0, so that the weights settle
local EXPLORATION = 0.1 -- the share of random moves, without which every game would be the same

--- One step of gradient descent on the squared difference between the value and `target`.
---@param weights Weights
---@param game Reversi
---@param target number
---@param rate number
local function learn(weights, game, target, rate)
  local value = evaluate.value(weights, game)
  local slope = (1 - math.abs(value)) ^ 2 -- of the squashing function
  local features, phase = evaluate.features(game)
  for i, feature in ipairs(features) do
    weights[phase][i] = weights[phase][i] + rate * (target - value) * slope * feature
  end
end

---@param weights Weights
---@param rate number
local function play_against_itself(weights, rate)
  local game = gamebox.new("reversi")
  while not game:over() do
    local chosen, target = evaluate.best_move(weights, game)
    learn(weights, game, target, rate)
    if math.random() < EXPLORATION then
      local moves = game:moves()
      chosen = moves[math.random(#moves)]
    end
    game:play(chosen)
  end
end

local weights = {} ---@type Weights
for phase = 1, evaluate.PHASES do
  weights[phase] = {}
  for i = 1, evaluate.FEATURES do weights[phase][i] = 0 end
end

math.randomseed(1)
for played = 0, GAMES - 1 do
  play_against_itself(weights, LEARNING_RATE * (1 - played / GAMES))
end

print("return {")
for _, row in ipairs(weights) do
  print("  { " .. ("%.3f, "):rep(#row):format(table.unpack(row)) .. "},")
end
print("}")
