local M = {}

---@param text string
function M.info(text)
  vim.notify("Inferex: " .. text, vim.log.levels.INFO)
end

---@param text string
function M.warn(text)
  vim.notify("Inferex: " .. text, vim.log.levels.WARN)
end

return M
