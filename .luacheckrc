std = "lua54"
max_line_length = 100
-- A player defines move, solve, carve or answer as a global, and the host gives it options.
globals = { "move", "solve", "carve", "answer" }
read_globals = { "options" }
-- An assignment names its own functions, and a starter has not used its arguments yet.
files["scripts/assignments"] = { allow_defined_top = true, ignore = { "131", "212" } }
files["tests/samples/1.1.0"] = { allow_defined_top = true, ignore = { "131" } }
-- These are stored byte for byte as an editor or a release wrote them.
exclude_files = { "tests/samples/encodings/utf-16*/*", "tests/samples/handout.lua" }
