-- The latest changes of a buffer, read from its undo tree. A buffer is attached only by its first
-- command, so the server has not seen them being made.
local M = {}

local MOST_UNDO_STEPS = 30
-- A larger step is no edit by hand, and what came before it has little to do with the present.
local MOST_LINES = 500

--- From `line` on, which counts from 0, the lines `before` became `after`.
---@class inferex.LineEdit
---@field line integer
---@field before string[]
---@field after string[]

--- Undoing in the buffer itself would move its marks and wake its other plugins.
---@param buffer integer
---@param lines string[]
---@return integer copy
local function copy_with_undo(buffer, lines)
  local file = vim.fn.tempname()
  vim.api.nvim_buf_call(buffer, function()
    vim.cmd.wundo({ vim.fn.fnameescape(file), mods = { silent = true } })
  end)
  local copy = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(copy, 0, -1, false, lines)
  vim.api.nvim_buf_call(copy, function()
    vim.cmd.rundo({ vim.fn.fnameescape(file), mods = { silent = true } })
  end)
  vim.fn.delete(file)
  return copy
end

--- Undo steps, and the edits within each, newest first.
---@param buffer integer
---@return inferex.LineEdit[][]
function M.of(buffer)
  if vim.fn.undotree(buffer).seq_cur == 0 then
    return {}
  end
  local lines = vim.api.nvim_buf_get_lines(buffer, 0, -1, false)
  local copy = copy_with_undo(buffer, lines)
  ---@type inferex.LineEdit[][], inferex.LineEdit[], integer
  local steps, step, size = {}, {}, 0
  vim.api.nvim_buf_attach(copy, false, {
    on_lines = function(_, _, _, first, last, new_last)
      size = size + math.max(last, new_last) - first
      if size > MOST_LINES then
        return true
      end
      local before = vim.api.nvim_buf_get_lines(copy, first, new_last, false)
      local after = vim.list_slice(lines, first + 1, last)
      table.insert(step, { line = first, before = before, after = after })
      table.move(lines, last + 1, #lines, new_last + 1)
      table.move(before, 1, #before, first + 1, lines)
    end,
  })
  vim.api.nvim_buf_call(copy, function()
    while #steps < MOST_UNDO_STEPS and vim.fn.undotree().seq_cur > 0 do
      step, size = {}, 0
      vim.cmd.undo({ mods = { silent = true, noautocmd = true } })
      if size > MOST_LINES then
        break
      end
      table.insert(steps, step)
    end
  end)
  vim.api.nvim_buf_delete(copy, { force = true })
  return steps
end

return M
