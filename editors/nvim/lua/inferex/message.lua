local M = {}

--- Waits for the redraw that ends Visual mode, which would wipe the message.
---@param text string
---@param level integer
local function show(text, level)
  vim.schedule(function()
    vim.notify("Inferex: " .. text, level)
  end)
end

---@param text string
function M.info(text)
  show(text, vim.log.levels.INFO)
end

---@param text string
function M.warn(text)
  show(text, vim.log.levels.WARN)
end

return M
