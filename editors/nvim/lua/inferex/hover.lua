local Target = require("inferex.target")
local message = require("inferex.message")
local selection = require("inferex.selection")

local M = {}

---@param target inferex.Target
---@param on_nothing fun()
local function request_hover(target, on_nothing)
  local params = {
    textDocument = { uri = vim.uri_from_bufnr(target.buffer) },
    position = target.ranges[1].start,
  }
  ---@param hover lsp.Hover?
  target:request("textDocument/hover", params, function(hover)
    if vim.api.nvim_get_current_buf() ~= target.buffer then
      return
    elseif not hover then
      on_nothing()
      return
    end
    local lines = vim.lsp.util.convert_input_to_markdown_lines(hover.contents)
    vim.lsp.util.open_floating_preview(lines, "markdown", { focus_id = "textDocument/hover" })
  end)
end

---@param target inferex.Target
function M.show(target)
  -- A hover request has no range: the server learns the selection from a request for actions.
  local params = {
    textDocument = { uri = vim.uri_from_bufnr(target.buffer) },
    range = target.ranges[1],
    context = { diagnostics = {}, triggerKind = vim.lsp.protocol.CodeActionTriggerKind.Invoked },
  }
  target:request("textDocument/codeAction", params, function()
    request_hover(target, function()
      message.info("Select some samples, or put the cursor on an inserted regex.")
    end)
  end)
end

local function hover_or_look_up()
  local buffer, count = vim.api.nvim_get_current_buf(), vim.v.count
  local function look_up()
    vim.api.nvim_feedkeys((count > 0 and count or "") .. "K", "ni", false)
  end
  local clients = vim.lsp.get_clients({ bufnr = buffer, method = "textDocument/hover" })
  if #clients == 0 then
    look_up()
  elseif #clients == 1 and clients[1].name == "inferex" then
    request_hover(Target.new(clients[1], buffer, selection.cursor()), look_up)
  else
    vim.lsp.buf.hover()
  end
end

--- Neovim maps `K` to hover wherever a server attaches, which would cost every file its
--- 'keywordprg'. This makes `K` do what it did before wherever Inferex has nothing to show.
---@param buffer integer
function M.keep_keyword_lookup(buffer)
  local has_default_mapping = vim.iter(vim.api.nvim_buf_get_keymap(buffer, "n")):any(function(map)
    return map.lhs == "K" and map.desc == "vim.lsp.buf.hover()"
  end)
  if has_default_mapping then
    vim.keymap.set(
      "n",
      "K",
      hover_or_look_up,
      { buffer = buffer, desc = "Hover, else 'keywordprg'" }
    )
  end
end

return M
