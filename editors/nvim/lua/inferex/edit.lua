local message = require("inferex.message")

local M = {}

--- Ends Visual mode, in which the next key could take the samples, and goes to the position.
---@param buffer integer
---@param position lsp.Position
---@param encoding string
local function move_cursor(buffer, position, encoding)
  if vim.api.nvim_get_current_buf() ~= buffer then
    return
  end
  if vim.fn.mode():find("^[vVsS\22\19]") then
    vim.cmd("normal! \27")
  end
  local line = vim.api.nvim_buf_get_lines(buffer, position.line, position.line + 1, false)[1] or ""
  vim.fn.cursor(
    position.line + 1,
    math.max(1, vim.str_byteindex(line, encoding, position.character, false))
  )
end

--- Puts the cursor on the last character that the edit wrote.
---@param buffer integer
---@param edit lsp.TextEdit
---@param encoding string
function M.follow(buffer, edit, encoding)
  local lines, start = vim.split(edit.newText, "\n"), edit.range.start
  local column = vim.str_utfindex(lines[#lines], encoding) + (#lines == 1 and start.character or 0)
  move_cursor(buffer, { line = start.line + #lines - 1, character = column }, encoding)
end

--- Applies the edits, unless the buffer has changed since the server read it.
---@param buffer integer
---@param edits lsp.TextEdit[]
---@param version integer The LSP version of the text that the edits are for.
---@param encoding string
---@return boolean applied
function M.apply(buffer, edits, version, encoding)
  if not vim.api.nvim_buf_is_loaded(buffer) or vim.lsp.util.buf_versions[buffer] ~= version then
    message.warn("the buffer changed meanwhile, so nothing was inserted")
    return false
  elseif not vim.bo[buffer].modifiable then
    message.warn("this buffer is not modifiable; :Inferex copy yanks the regex instead")
    return false
  end
  vim.lsp.util.apply_text_edits(vim.deepcopy(edits), buffer, encoding)
  return true
end

---@param uri string
---@param context lsp.HandlerContext
---@return integer? buffer
---@return string encoding
local function buffer_at(uri, context)
  local client = assert(vim.lsp.get_client_by_id(context.client_id))
  local buffer = vim.iter(vim.tbl_keys(client.attached_buffers)):find(function(each)
    return vim.uri_from_bufnr(each) == uri
  end)
  return buffer, client.offset_encoding
end

--- Answers workspace/applyEdit. Neovim's own handler takes a stale edit for version 0, reports a
--- refused edit as applied, and cannot find an unnamed buffer.
---@param _ lsp.ResponseError?
---@param params lsp.ApplyWorkspaceEditParams
---@param context lsp.HandlerContext
---@return lsp.ApplyWorkspaceEditResult
function M.on_apply_edit(_, params, context)
  local change = params.edit.documentChanges[1] --[[@as lsp.TextDocumentEdit]]
  local buffer, encoding = buffer_at(change.textDocument.uri, context)
  local version = change.textDocument.version --[[@as integer]]
  return { applied = buffer ~= nil and M.apply(buffer, change.edits, version, encoding) }
end

--- Answers window/showDocument, with which the server moves the cursor after an edit.
---@param _ lsp.ResponseError?
---@param params lsp.ShowDocumentParams
---@param context lsp.HandlerContext
---@return lsp.ShowDocumentResult
function M.on_show_document(_, params, context)
  local buffer, encoding = buffer_at(params.uri, context)
  if buffer and params.selection then
    move_cursor(buffer, params.selection["end"], encoding)
  end
  return { success = buffer ~= nil }
end

return M
