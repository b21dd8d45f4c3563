-- The server's configuration, for `vim.lsp.enable("inferex")` and for the plugin's commands alike.
local client = require("inferex.client")
local config = require("inferex.config")
local edit = require("inferex.edit")

local offered, commands = {}, {}
for _, name in ipairs({ "choose", "refine", "test", "convert", "repeat", "find", "formats" }) do
  offered[name .. "Command"] = "inferex." .. name
  commands["inferex." .. name] = client.run_code_action
end

---@type vim.lsp.Config
return {
  cmd = { config.executable(), "lsp" },
  -- The plugin starts the server itself, since the encoding and the size of the buffer matter.
  root_dir = function(buffer)
    client.attach_unasked(buffer)
  end,
  capabilities = { workspace = { workspaceEdit = { documentChanges = true } } },
  init_options = vim.tbl_extend("force", config.get().settings, { client = offered }),
  commands = commands,
  handlers = {
    ["workspace/applyEdit"] = edit.on_apply_edit,
    ["window/showDocument"] = edit.on_show_document,
    ["$/progress"] = client.on_progress,
  },
}
