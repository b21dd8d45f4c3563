local M = {}

--- Makes a new quickfix list of lines in a buffer, and opens its window. An entry with no label
--- shows its line.
---@param title string
---@param buffer integer
---@param entries { line: integer, byte?: integer, label?: string }[] Both count from 0.
function M.show(title, buffer, entries)
  local items = vim.tbl_map(function(entry)
    local text = entry.label
      or vim.api.nvim_buf_get_lines(buffer, entry.line, entry.line + 1, false)[1]
    return {
      bufnr = buffer,
      lnum = entry.line + 1,
      col = entry.byte and entry.byte + 1,
      text = text,
    }
  end, entries)
  vim.fn.setqflist({}, " ", { title = "Inferex: " .. title, items = items })
  vim.cmd("botright copen")
end

return M
