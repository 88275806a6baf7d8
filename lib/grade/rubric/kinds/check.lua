-- Runs a teacher's check, in a sandbox of its own. See gamebox-rubric(5).
local module = require "check"
local check = type(module) == "table" and module.check or rawget(_G, "check")
local driver = {}

function driver.verify()
  if type(check) ~= "function" then error("the file must define the function check", 0) end
end

--- An error in the check rejects the results, so that it may use assert, and need not test types.
---@return boolean accepted
---@return string objection
function driver.judge(...)
  local ran, accepted, objection = pcall(check, ...)
  if not ran then return false, tostring(accepted) end
  return accepted == true, tostring(objection or "the check does not return true for that")
end

return driver
