local message = require("inferex.message")

local M = {}

--- Applies the edits, unless the buffer has changed since the server read it.
---@param buffer integer
---@param edits lsp.TextEdit[]
---@param version integer The LSP version of the text that the edits are for.
---@return boolean applied
function M.apply(buffer, edits, version)
  if not vim.api.nvim_buf_is_loaded(buffer) or vim.lsp.util.buf_versions[buffer] ~= version then
    message.warn("the buffer changed meanwhile, so nothing was inserted")
    return false
  elseif not vim.bo[buffer].modifiable then
    message.warn("this buffer is not modifiable; :Inferex copy yanks the regex instead")
    return false
  end
  vim.lsp.util.apply_text_edits(edits, buffer, "utf-8")
  return true
end

--- Answers workspace/applyEdit. Neovim's own handler takes a stale edit for version 0, reports a
--- refused edit as applied, and cannot find an unnamed buffer.
---@param _ lsp.ResponseError?
---@param params lsp.ApplyWorkspaceEditParams
---@param context lsp.HandlerContext
---@return lsp.ApplyWorkspaceEditResult
function M.on_apply_edit(_, params, context)
  local change = params.edit.documentChanges[1] --[[@as lsp.TextDocumentEdit]]
  local document = change.textDocument
  for buffer in pairs(assert(vim.lsp.get_client_by_id(context.client_id)).attached_buffers) do
    if vim.uri_from_bufnr(buffer) == document.uri then
      return {
        applied = M.apply(buffer, change.edits, document.version --[[@as integer]]),
      }
    end
  end
  return { applied = false }
end

return M
