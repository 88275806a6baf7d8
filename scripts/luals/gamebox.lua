---@meta
-- The API of gamebox-lua(7), for editors that use the Lua language server. Put this file beside
-- your player, and the editor will complete and check your calls. It is never run.
-- luacheck: no unused args, globals options, ignore 241

---@alias Move string|integer an integer in Mancala and Craps
---@alias Player 1|2
---@alias Owner 0|1|2 0 for no one
---@alias Grid integer[][] a Sudoku's rows, with 0 for a blank
---@alias Tile integer
---@alias Cell integer

--- The key=value pairs after the file's name, as in my.lua:depth=4.
---@type table<string, any>
options = {}

--- Your own copy of the game: changing it does not affect the real game.
---@class Game
local Game = {}

--- The legal moves, in a fixed order: { "pass" } if the side must pass, none if the game is over.
---@return Move[]
function Game:moves() end

--- Makes a move. Afterwards it may be either player's turn.
---@param move Move
function Game:play(move) end

--- Takes back the last game:play on this copy.
function Game:undo() end

--- Another copy at this position, with nothing to undo.
---@return self
function Game:copy() end

--- The player to move; 0 when the game is over.
---@return Player|0
function Game:turn() end

---@return boolean
function Game:over() end

---@param player Player
---@return integer
function Game:score(player) end

--- 0 for a draw, and nil until the game is over.
---@return Owner?
function Game:winner() end

--- Equal for equal positions: a key for transposition tables.
---@return integer
function Game:key() end

--- The fraction of this move's steps that is left, from 1 to 0.
---@return number
function Game:budget() end

--- The steps used in this move, and the steps left.
---@return integer used
---@return integer left
function Game:steps() end

--- The moves so far, with those made on this copy. In War, a match shows only your own.
---@return Move[]
function Game:history() end

--- Plays random moves to the end on a private copy.
---@return Owner winner 0 for a draw
function Game:playout() end

--- Attaches a line to the move being chosen, for traces and replays.
---@param text string|number
function Game:note(text) end

--- Everything that you can see of the position. Each game below gives its shape.
---@return table
function Game:board() end

---@class Reversi: Game
local Reversi = {}

---@return Owner[][] squares by row, then column
function Reversi:board() end

---@param column integer from 1, for a, to the size of the board
---@param row integer
---@return Owner
function Reversi:at(column, row) end

--- How many moves that player would have, if it were that player's turn. A pass is not counted.
---@param player Player
---@return integer
function Reversi:mobility(player) end

---@class Mancala: Game
local Mancala = {}

---@return integer[][] pebbles by player, then pit, with the store last
function Mancala:board() end

---@param player Player
---@param pit integer in sowing order; the store comes after the last pit
---@return integer pebbles
function Mancala:pit(player, pit) end

---@class Dots: Game
local Dots = {}

--- Each field is indexed by row, then column.
---@return { horizontal: boolean[][], vertical: boolean[][], owner: Owner[][] }
function Dots:board() end

--- Counted in dots; there is one box fewer in each direction.
---@return integer columns
---@return integer rows
function Dots:size() end

--- How many sides of that box are drawn.
---@param column integer
---@param row integer
---@return integer
function Dots:sides(column, row) end

---@param column integer
---@param row integer
---@return Owner
function Dots:owner(column, row) end

--- The one or two boxes beside a line, drawn or not.
---@param move Move
---@return integer[][] boxes each as { column, row }
function Dots:boxes(move) end

---@class Craps: Game
local Craps = {}

---@return { bankroll: integer, max_bet: integer, round: integer, rounds: integer, target: integer }
function Craps:board() end

---@class War: Game
local War = {}

--- The sizes of the two piles, and the won cards that are not yet under the pile.
---@return { counts: integer[], won: string[] }
function War:board() end

--- The argument of solve(maze).
---@class Maze
local Maze = {}

---@return Tile
function Maze:start() end

---@return Tile
function Maze:goal() end

---@param tile Tile
---@return integer column
---@return integer row
---@return integer level
function Maze:position(tile) end

--- The open tiles one step away. Each call counts as a tile explored.
---@param tile Tile
---@return Tile[]
function Maze:neighbours(tile) end

--- The cost of a step onto the tile, from 1 to 9.
---@param tile Tile
---@return integer
function Maze:cost(tile) end

--- Whether the tile is an end. A maze may have several, and `goal` gives only the first.
---@param tile Tile
---@return boolean
function Maze:is_goal(tile) end

--- The argument of carve(maze): a grid of cells with every wall in place.
---@class Carving
local Carving = {}

--- The number of cells. They are numbered from 1.
---@return integer
function Carving:cells() end

--- The cells that share a wall with that cell.
---@param cell Cell
---@return Cell[]
function Carving:neighbours(cell) end

--- Opens the wall between two neighbours.
---@param a Cell
---@param b Cell
function Carving:link(a, b) end

--- The module of gamebox-module(7), for plain lua5.4. A player in a match cannot require it.
---@class GameboxModule
---@field version string
local gamebox = {}

--- A new game, at its opening or at a position. The options are `seed` and the game's rules.
---@param name string
---@param position string?
---@param settings table<string, string|integer>?
---@return Game
---@overload fun(name: string, settings: table<string, string|integer>): Game
function gamebox.new(name, position, settings) end

--- Any PLAYER, such as "advanced" or "my.lua:depth=3", as a function.
---@param name string
---@return fun(game: Game): Move
function gamebox.player(name) end

--- The position on one line, as the tools and gamebox.new read it.
---@param game Game
---@return string
function gamebox.position(game) end

---@param game Game
---@param limits { depth: integer?, seconds: number? }?
---@return integer value the final lead of the player to move
---@return Move? best
---@return boolean proven
function gamebox.solve(game, limits) end

--- A question, from a recipe such as "hard" or "20x10" or from its text, and its judge.
---@param name "sudoku-solve"|"maze-solve"|"maze-gen"
---@param question string
---@param settings { seed: integer? }?
---@return Grid|Maze|Carving question
---@return fun(answer: any): boolean, string? check
function gamebox.task(name, question, settings) end

return gamebox
