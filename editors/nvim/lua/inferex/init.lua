-- The :Inferex command.
local Target = require("inferex.target")
local actions = require("inferex.actions")
local client = require("inferex.client")
local message = require("inferex.message")
local selection = require("inferex.selection")

local M = {}

local function build()
  local builder = require("inferex.build")
  if not builder.is_possible() then
    return message.warn("this copy of the plugin came without the server's sources")
  end
  builder.in_terminal(function(succeeded)
    if not succeeded then
      message.warn("the build failed; the terminal, or :checkhealth inferex, shows why")
    elseif client.running()[1] then
      message.info("the server is built; :Inferex restart starts the new one")
    else
      message.info("the server is built")
    end
  end)
end

---@type table<string, fun()>
local server_commands = { build = build, cancel = client.cancel, restart = client.restart }

---@return string[]
local function subcommands()
  local names = vim.list_extend(vim.tbl_keys(actions), vim.tbl_keys(server_commands))
  table.sort(names)
  return names
end

---@param name string
---@param ranges lsp.Range[] In bytes, in the current buffer.
---@param argument string
local function act(name, ranges, argument)
  local buffer = vim.api.nvim_get_current_buf()
  -- A large buffer is sent when a request needs it.
  local attached = client.attach(buffer, client.is_large(buffer))
  if attached then
    actions[name](Target.new(attached, buffer, selection.for_client(ranges, attached)), argument)
  end
end

---@param arguments string What follows `:Inferex`.
---@param lines? inferex.Lines The command's range. Without one, the selection or the cursor.
function M.run(arguments, lines)
  local name, argument = vim.trim(arguments):match("^(%S*)%s*(.*)$")
  name = name == "" and "insert" or name
  if actions[name] then
    -- A list of results takes the focus, but the next command is still about the file.
    if vim.bo.buftype == "quickfix" and not lines then
      vim.cmd.wincmd("p")
    end
    local ranges = selection.take(lines)
    if lines and name ~= "here" and name ~= "negative" then
      require("inferex.recent").add(ranges)
    end
    act(name, ranges, argument)
  elseif server_commands[name] then
    server_commands[name]()
  else
    message.warn(
      ("unknown subcommand %s; use one of: %s"):format(name, table.concat(subcommands(), ", "))
    )
  end
end

---@class inferex.ActionArgument
---@field ranges lsp.Range[] In the client's encoding.
---@field regex? inferex.RegexReference

--- Runs a code action that needs the plugin's own prompts or windows.
---@param name "choose"|"refine"|"test"|"convert"|"repeat"|"find"|"formats"
---@param attached vim.lsp.Client
---@param buffer integer
---@param argument inferex.ActionArgument
function M.code_action(name, attached, buffer, argument)
  local target = Target.new(attached, buffer, argument.ranges)
  target.regex = argument.regex
  actions[name](target, "")
end

---@param line string The command line, up to the cursor.
---@return string[]
function M.complete(line)
  local typed = line:match("In%a*%s+(%a*)$")
  local verb = line:match("In%a*%s+find%s+(%a*)$")
  return vim.tbl_filter(function(name)
    return (verb or typed) ~= nil and vim.startswith(name, verb or typed)
  end, verb and require("inferex.find").verb_names() or subcommands())
end

return M
