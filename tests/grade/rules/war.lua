-- War by indices into the piles, which shares no code with Gamebox or with the reference solution.
local wrong = ...

local function value(card)
  local rank = card:sub(1, 1)
  local ranks = wrong.aces_low and "A23456789TJQK" or "23456789TJQKA"
  if wrong.queen_beats_king then ranks = "23456789TJKQA" end
  if wrong.ranks_as_letters then return rank:byte() end
  if wrong.court_cards_are_tens and rank:match("[JQK]") then rank = "T" end
  return ranks:find(rank) + (wrong.suits_break_ties and card:byte(2) / 100 or 0)
end

local function by_count(a, b)
  if #a == #b then return wrong.no_draws and "2" or "draw" end
  return (#a > #b) ~= (wrong.short_player_wins or false) and "1" or "2"
end

local function won_cards(winner, loser, laid, first_won)
  local won = {}
  if wrong.loser_first or wrong.player_1_first and not first_won then
    winner, loser = loser, winner
  end
  for i = 1, laid do
    local at = wrong.war_cards_reversed and laid + 1 - i or i
    won[wrong.war_cards_alternate and 2 * i - 1 or i] = winner[at]
    won[wrong.war_cards_alternate and 2 * i or laid + i] = loser[at]
  end
  if wrong.first_war_is_forgotten and laid > 5 then return { table.unpack(won, 1, 10) } end
  return won
end

return function(line)
  local piles = {}
  for text in line:gmatch("[^/]+") do
    piles[#piles + 1] = {}
    for card in text:gmatch("[^,]+") do table.insert(piles[#piles], card) end
  end
  local a, b = piles[1], piles[2]
  local stride, laid = wrong.one_card_down and 2 or wrong.two_cards_down and 3 or 4, 1
  while value(a[laid]) == value(b[laid]) and not (wrong.one_war_at_most and laid > 1) do
    laid = laid + stride
    local fewest = math.min(#a, #b)
    if wrong.needs_a_spare_card then fewest = fewest - 1 end
    if fewest < laid and wrong.any_shortage_draws then return "draw" end
    if math.max(#a, #b) < laid and wrong.both_short_draws then return "draw" end
    if fewest < laid and wrong.last_card_fights and value(a[fewest]) ~= value(b[fewest]) then
      laid = fewest
    elseif fewest < laid and not wrong.crashes_when_short then
      return by_count(a, b)
    end
  end
  local first_won = value(a[laid]) > value(b[laid])
  local winner, loser = first_won and a or b, first_won and b or a
  local won = won_cards(winner, loser, laid, first_won)
  for _ = 1, laid do
    table.remove(a, 1)
    table.remove(b, 1)
  end
  for i, card in ipairs(won) do
    table.insert(winner, wrong.puts_on_top and i or #winner + 1, card)
  end
  if #loser == 0 and not wrong.misses_the_end then return first_won and "1" or "2" end
  return table.concat(a, ",") .. "/" .. table.concat(b, ",")
end
