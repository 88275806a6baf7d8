std = "lua54"
max_line_length = 100
-- A player defines move, solve or carve as a global, and the host gives it options.
globals = { "move", "solve", "carve" }
read_globals = { "options" }
