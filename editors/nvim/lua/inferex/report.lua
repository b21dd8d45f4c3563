local M = {}

--- Shows plain text in a new window below, which `q` closes.
---@param text string
---@return integer buffer
function M.show(text)
  local lines = vim.split(text, "\n")
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
  vim.bo[buffer].modifiable = false
  vim.bo[buffer].bufhidden = "wipe"
  local height = math.min(#lines, math.floor(vim.o.lines / 2))
  local window = vim.api.nvim_open_win(buffer, true, { split = "below", height = height })
  vim.wo[window][0].wrap = false
  vim.bo[buffer].filetype = "inferex"
  vim.keymap.set("n", "q", "<Cmd>close<CR>", { buffer = buffer, desc = "Close" })
  return buffer
end

return M
