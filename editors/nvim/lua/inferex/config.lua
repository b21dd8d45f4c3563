local build = require("inferex.build")

local M = {}

---@class inferex.Config
---@field path? string The server's executable.
---@field sync_limit integer Larger buffers, in bytes, reach the server only after a command.
---@field settings table<string, any> The server's settings.

---@return inferex.Config
function M.get()
  return vim.tbl_extend("keep", vim.g.inferex or {}, { sync_limit = 2000000, settings = {} })
end

--- It may not exist.
---@return string
function M.executable()
  local configured = M.get().path
  local name = configured and vim.fs.normalize(configured)
    or vim.fn.executable(build.program) == 1 and build.program
    or "inferex"
  return vim.fn.executable(name) == 1 and vim.fn.exepath(name) or name
end

--- `lsp/inferex.lua` with the user's changes, or why its server cannot run.
---@return vim.lsp.Config? server
---@return string? problem
function M.server()
  -- Neovim would keep what it read before a build, or a change of the options.
  vim.lsp.config("inferex", {})
  local server = assert(vim.lsp.config.inferex)
  local command = server.cmd
  if type(command) ~= "table" or vim.fn.executable(command[1]) == 1 then
    return server
  elseif command[1] ~= "inferex" then
    return nil, ("the server's path is not an executable: %s"):format(command[1])
  elseif build.failure() then
    return nil, "the server's build failed; see :checkhealth inferex, then run :Inferex build"
  elseif build.is_possible() then
    return nil, "the server is not built; run :Inferex build, or put inferex on PATH"
  end
  return nil, "the server was not found; put inferex on PATH, or set vim.g.inferex.path"
end

return M
