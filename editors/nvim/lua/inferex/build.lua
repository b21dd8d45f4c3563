-- Builds the server in the plugin's checkout, and keeps the output of a build that fails. It
-- requires no other module, since a plugin manager runs it before loading the plugin.
local M = {}

local POLL_MS = 10
local LINES_OF_FAILURE = 12

--- The clone of the repository that this plugin is part of.
M.checkout =
  vim.fn.fnamemodify(vim.uv.fs_realpath(debug.getinfo(1, "S").source:sub(2)) or "", ":h:h:h:h:h")
M.program = M.checkout .. "/build/bin/inferex"

local command = { M.checkout .. "/scripts/run", "--version" }
local failure_log = M.checkout .. "/build/failed-build.log"

--- False for the copy of the plugin that a package installs.
---@return boolean
function M.is_possible()
  return vim.fn.executable(command[1]) == 1
end

---@param status integer
---@param output string[]
local function record(status, output)
  vim.fn.delete(failure_log)
  if status ~= 0 then
    vim.fn.mkdir(vim.fs.dirname(failure_log), "p")
    vim.fn.writefile(output, failure_log)
  end
end

--- The end of the last build's output, if that failed and no later one has made the program.
---@return string?
function M.failure()
  if vim.fn.getftime(failure_log) < math.max(0, vim.fn.getftime(M.program)) then
    return nil
  end
  local lines = vim.split(vim.trim(table.concat(vim.fn.readfile(failure_log), "\n")), "\n")
  local last = vim.list_slice(lines, math.max(1, #lines - LINES_OF_FAILURE + 1))
  return ("%s\nAll of the output is in %s"):format(table.concat(last, "\n"), failure_log)
end

--- Yields until the build ends, with each new line of its output. Raises an error if it fails.
function M.in_coroutine()
  local output, shown, status = "", 0, nil
  local function collect(_, text)
    output = output .. (text or "")
  end
  -- Detached from the terminal, so that sudo fails rather than wait for a password unseen.
  local options = { cwd = M.checkout, detach = true, stdout = collect, stderr = collect }
  vim.system(command, options, function(result)
    status = result.code + result.signal
  end)
  while not status do
    local line = output:match("^[^\n]*\n", shown + 1)
    if line then
      shown = shown + #line
    else
      -- The coroutine is resumed at once, and would take a core from the compiler.
      vim.uv.sleep(POLL_MS)
    end
    coroutine.yield(line and vim.trim(line))
  end
  record(status, vim.split(output, "\n"))
  if status ~= 0 then
    local advice = "Inferex: the build failed. :Inferex build runs it in a terminal, where it can "
      .. "ask for a password to install what is missing.\n"
    error(advice .. (M.failure() or ""), 0)
  end
end

--- There the script can ask for a password, to install a library.
---@param on_end fun(succeeded: boolean)
function M.in_terminal(on_end)
  vim.cmd("botright new")
  local buffer = vim.api.nvim_get_current_buf()
  vim.fn.jobstart(command, {
    term = true,
    cwd = M.checkout,
    on_exit = function(_, status)
      local is_open = vim.api.nvim_buf_is_loaded(buffer)
      record(status, is_open and vim.api.nvim_buf_get_lines(buffer, 0, -1, false) or {})
      on_end(status == 0)
    end,
  })
  vim.cmd.startinsert()
end

return M
