-- A second Neovim that a test types into, as a user would.
local TIMEOUT_MS = 30000

local Editor = {
  root = vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":p:h:h:h:h"),
  binary = arg[1],
  started = {},
}
Editor.__index = Editor

-- Stands in for the user at prompts: it records them, and answers only when told to.
local RECORD_PROMPTS = [[
  _G.messages = {}
  vim.notify = function(text) table.insert(_G.messages, text) end
  vim.ui.select = function(items, options, on_choice)
    _G.menu = vim.tbl_map(options.format_item or tostring, items)
    _G.prompt = options.prompt
    _G.pick = function(index)
      _G.menu = nil
      on_choice(items[index], index)
    end
  end
]]

function Editor.write(path, text)
  vim.fn.mkdir(vim.fs.dirname(path), "p")
  local file = assert(io.open(path, "wb"))
  file:write(text)
  file:close()
  return path
end

function Editor.launch(init, env)
  local folder = vim.fn.tempname()
  local init_file = Editor.write(folder .. "/init.lua", RECORD_PROMPTS .. init)
  local command = { vim.v.progpath, "--embed", "--headless", "-n", "-i", "NONE", "-u", init_file }
  local channel = vim.fn.jobstart(command, { rpc = true, cwd = folder, env = env })
  table.insert(Editor.started, channel)
  return setmetatable({ channel = channel, folder = folder }, Editor)
end

function Editor.start(options, init)
  options = vim.tbl_extend("keep", options or {}, { path = Editor.binary })
  local plugin = Editor.root .. "/editors/nvim"
  return Editor.launch(
    ("vim.g.inferex = %s vim.opt.rtp:append(%q) %s"):format(
      vim.inspect(options),
      plugin,
      init or ""
    )
  )
end

function Editor.stop_all()
  vim.tbl_map(vim.fn.jobstop, Editor.started)
  Editor.started = {}
end

function Editor:lua(code, ...)
  local result = vim.rpcrequest(self.channel, "nvim_exec_lua", code, { ... })
  if result ~= vim.NIL then
    return result
  end
end

function Editor:type(keys)
  vim.rpcrequest(self.channel, "nvim_input", keys)
end

--- Returns the first true value of a Lua expression in the editor.
function Editor:wait(expression, ...)
  local deadline = vim.uv.hrtime() + TIMEOUT_MS * 1e6
  while vim.uv.hrtime() < deadline do
    local value = self:lua("return " .. expression, ...)
    if value then
      return value
    end
    vim.wait(5)
  end
  local state = self:lua("return { _G.messages, vim.v.errmsg, vim.fn.getline(1, 20) }")
  error(("timed out on %s\n%s"):format(expression, vim.inspect(state)), 2)
end

function Editor:open(name, lines, line_end)
  line_end = line_end or "\n"
  Editor.write(self.folder .. "/" .. name, table.concat(lines, line_end) .. line_end)
  self:lua("vim.cmd.edit(...)", name)
  return self
end

--- As the buffer is after any command.
function Editor:attached()
  self:lua("require('inferex.client').attach(vim.api.nvim_get_current_buf())")
  self:wait("#require('inferex.client').running(0) == 1")
  return self
end

--- Attaches a server that answers every hover, and counts columns in that encoding.
function Editor:other_server(encoding)
  self:lua(
    [[
    local results = {
      initialize = { capabilities = { hoverProvider = true, positionEncoding = ... } },
      ["textDocument/hover"] = { contents = "from the other server" },
    }
    local function request(method, _, respond)
      vim.schedule(function() respond(nil, results[method]) end)
      return true, 1
    end
    local function nothing() end
    local server = { request = request, notify = nothing, is_closing = nothing }
    server.terminate = nothing
    vim.lsp.start({ name = "other", cmd = function() return server end })
  ]],
    encoding
  )
  self:wait("#vim.lsp.get_clients({ bufnr = 0, name = 'other' }) == 1")
  return self
end

function Editor:lines()
  return self:lua("return vim.fn.getline(1, '$')")
end

--- Returns line `number` once `step` (keys, or a function) has changed the buffer.
function Editor:edited(number, step)
  local tick = self:lua("return vim.b.changedtick")
  if type(step) == "string" then
    self:type(step)
  else
    step()
  end
  self:wait("vim.b.changedtick ~= ...", tick)
  return self:lua("return vim.fn.getline(...)", number)
end

function Editor:menu()
  return self:wait("_G.menu")
end

--- Picks the item with that index, or the first whose text has that Lua pattern.
function Editor:pick(wanted)
  for index, text in ipairs(self:menu()) do
    if index == wanted or (type(wanted) == "string" and text:lower():find(wanted)) then
      return self:lua("_G.pick(...)", index)
    end
  end
  error(("no %s in %s"):format(wanted, vim.inspect(self:menu())))
end

function Editor:message(part)
  return self:wait(
    "table.concat(_G.messages, '\\n'):find(..., 1, true) and _G.messages[#_G.messages]",
    part
  )
end

function Editor:float()
  local window = self:wait("vim.b.lsp_floating_preview")
  return table.concat(
    self:lua("return vim.fn.getbufline(vim.fn.winbufnr(...), 1, '$')", window),
    "\n"
  )
end

function Editor:health()
  self:type(":checkhealth inferex<CR>")
  self:wait("vim.bo.filetype == 'checkhealth' and vim.fn.search('Log:\\\\|ERROR', 'nw') > 0")
  return table.concat(self:lines(), "\n")
end

--- Returns once the server has answered everything that was asked.
function Editor:settle()
  self:wait("next(require('inferex.client').running(0)[1].requests) == nil")
end

return Editor
