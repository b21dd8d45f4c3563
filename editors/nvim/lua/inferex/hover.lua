local Target = require("inferex.target")
local message = require("inferex.message")

local M = {}

---@param target inferex.Target
---@param markdown string
local function open_float(target, markdown)
  if vim.api.nvim_get_current_buf() == target.buffer then
    local options = { focus_id = "textDocument/hover" }
    vim.lsp.util.open_floating_preview(vim.split(markdown, "\n"), "markdown", options)
  end
end

---@param target inferex.Target
function M.show(target)
  ---@param suggestions inferex.Suggestions
  target:request("inferex/suggest", { purpose = "review" }, function(suggestions)
    if suggestions.markdown then
      open_float(target, suggestions.markdown)
    else
      message.warn(table.concat(suggestions.notes, " · "))
    end
  end)
end

---@param target inferex.Target
---@param on_nothing fun()
local function request_hover(target, on_nothing)
  local params = vim.lsp.util.make_position_params(0, target.client.offset_encoding)
  ---@param hover? { contents: lsp.MarkupContent }
  target:request("textDocument/hover", params, function(hover)
    if hover then
      open_float(target, hover.contents.value)
    else
      on_nothing()
    end
  end)
end

---@param target inferex.Target
function M.explain(target)
  request_hover(target, function()
    message.warn("the cursor is not on a regex")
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
    request_hover(Target.new(clients[1], buffer, {}), look_up)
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
