local M = {}

---@class inferex.Config
---@field path? string The server's executable.
---@field attach boolean|string[] The filetypes that are attached before any command, or all.
---@field sync_limit integer Larger buffers, in bytes, reach the server only after a command.
---@field settings table<string, any> The server's settings.

--- The clone of the repository that this plugin is part of.
M.checkout =
  vim.fn.fnamemodify(vim.uv.fs_realpath(debug.getinfo(1, "S").source:sub(2)) or "", ":h:h:h:h:h")

---@return inferex.Config
function M.get()
  return vim.tbl_extend(
    "keep",
    vim.g.inferex or {},
    { attach = false, sync_limit = 2000000, settings = {} }
  )
end

---@return string? path
---@return string? problem What to tell the user when there is no path.
function M.executable()
  local configured = M.get().path
  local candidates = configured and { vim.fs.normalize(configured) }
    or { M.checkout .. "/build/bin/inferex", "inferex" }
  for _, candidate in ipairs(candidates) do
    if vim.fn.executable(candidate) == 1 then
      return vim.fn.exepath(candidate)
    end
  end
  if configured then
    return nil, ("vim.g.inferex.path is not an executable: %s"):format(configured)
  end
  return nil, "the server is not built; run :Inferex build, or put inferex on PATH"
end

return M
