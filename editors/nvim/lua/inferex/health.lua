local build = require("inferex.build")
local config = require("inferex.config")

local M = {}

local PROBE_TIMEOUT_MS = 10000

local function check_options()
  local known = { "path", "settings", "sync_limit" }
  for key in pairs(config.get()) do
    if not vim.list_contains(known, key) then
      vim.health.warn(
        ("vim.g.inferex.%s is not an option"):format(key),
        "The options are " .. table.concat(known, ", ")
      )
    end
  end
end

---@param command string[]
---@param input? string
---@return string? output Nil after reporting a failure.
local function probe(command, input)
  local result = vim.system(command, { stdin = input, text = true }):wait(PROBE_TIMEOUT_MS)
  if result.code == 0 then
    return vim.trim(result.stdout)
  end
  vim.health.error(
    ("%s exited with status %d: %s"):format(table.concat(command, " "), result.code, result.stderr)
  )
end

function M.check()
  vim.health.start("Inferex")
  check_options()
  local failure = build.failure()
  if failure then
    vim.health.error("The last build failed:\n" .. failure, {
      "Run :Inferex build, which can ask for a password to install what is missing.",
      ("%s/docs/development.md lists what the build needs."):format(build.checkout),
    })
  end
  local server, problem = config.server()
  if not server then
    return vim.health.error(assert(problem))
  end
  local executable = type(server.cmd) == "table" and server.cmd[1] or config.executable()
  local version = probe({ executable, "--version" })
  local regex = version and probe({ executable, "--dialect", "vim" }, "AB-1234\nXY-567\n")
  if regex then
    vim.health.ok(("%s, at %s"):format(version, executable))
    vim.health.ok(("AB-1234 and XY-567 give `%s`"):format(regex))
  end
  vim.health.info(("Servers running: %d"):format(#require("inferex.client").running()))
  vim.health.info("Log: " .. vim.lsp.log.get_filename())
end

return M
