-- Starts the server and attaches buffers to it. Named buffers share one server. Neovim gives every
-- unnamed buffer the same URI, so each of those gets a server of its own.
local config = require("inferex.config")
local edit = require("inferex.edit")
local message = require("inferex.message")
local selection = require("inferex.selection")

local M = {}

local START_TIMEOUT_MS = 10000
local UNASKED_START_TIMEOUT_MS = 200

---@class inferex.ClientConfig : vim.lsp.ClientConfig
---@field unnamed_buffer? integer The one buffer that this client serves.

---@param buffer? integer
---@return vim.lsp.Client[]
function M.running(buffer)
  return vim.tbl_filter(function(client)
    return not client:is_stopped()
  end, vim.lsp.get_clients({ name = "inferex", bufnr = buffer }))
end

--- Adds the exact selection to the request that `gra` makes.
---@param client vim.lsp.Client
local function send_exact_selections(client)
  local request = client.request
  ---@diagnostic disable-next-line: duplicate-set-field
  client.request = function(self, method, params, ...)
    if method == "textDocument/codeAction" then
      params = vim.tbl_extend("keep", params, { ranges = selection.visual() })
    end
    return request(self, method, params, ...)
  end
end

---@param buffer integer
---@return { uri: string, filetype: string }
local function identity(buffer)
  return { uri = vim.uri_from_bufnr(buffer), filetype = vim.bo[buffer].filetype }
end

--- The server knows a document by its name and language, so a change of either must reopen it.
---@param buffer integer
local function detach_if_outdated(buffer)
  local client, opened = M.running(buffer)[1], vim.b[buffer].inferex_document
  if client and opened and not vim.deep_equal(opened, identity(buffer)) then
    client:notify("textDocument/didClose", { textDocument = { uri = opened.uri } })
    vim.lsp.buf_detach_client(buffer, client.id)
  end
end

---@param error lsp.ResponseError?
---@param params lsp.ProgressParams
---@param context lsp.HandlerContext
local function on_progress(error, params, context)
  vim.lsp.handlers["$/progress"](error, params, context)
  local kind = vim.tbl_get(params, "value", "kind")
  if kind ~= "report" then
    local text = kind == "begin" and "Inferex: working… (:Inferex cancel stops it)" or ""
    vim.api.nvim_echo({ { text } }, false, {})
  end
end

---@param executable string
---@param buffer integer
---@return inferex.ClientConfig
local function client_config(executable, buffer)
  return {
    name = "inferex",
    cmd = { executable, "lsp" },
    unnamed_buffer = vim.api.nvim_buf_get_name(buffer) == "" and buffer or nil,
    capabilities = {
      general = { positionEncodings = { "utf-8" } },
      workspace = { workspaceEdit = { documentChanges = true } },
    },
    init_options = vim.tbl_extend(
      "force",
      config.get().settings,
      { client = { chooseCommand = "inferex.choose" } }
    ),
    commands = {
      ["inferex.choose"] = function(command, context)
        local argument = command.arguments[1] --[[@as { range: lsp.Range, ranges?: lsp.Range[] }]]
        require("inferex").choose(context.bufnr, argument.ranges or { argument.range })
      end,
    },
    handlers = { ["workspace/applyEdit"] = edit.on_apply_edit, ["$/progress"] = on_progress },
    on_init = send_exact_selections,
    on_attach = function(_, attached)
      vim.b[attached].inferex_document = identity(attached)
      require("inferex.hover").keep_keyword_lookup(attached)
    end,
  }
end

---@param client vim.lsp.Client
---@param wanted inferex.ClientConfig
---@return boolean
local function can_serve(client, wanted)
  local running = client.config --[[@as inferex.ClientConfig]]
  return client.name == wanted.name
    and running.unnamed_buffer == wanted.unnamed_buffer
    and not client:is_stopped()
end

---@param buffer integer
---@param timeout_ms integer
---@return vim.lsp.Client? client
---@return string? problem
local function attach(buffer, timeout_ms)
  detach_if_outdated(buffer)
  local attached = M.running(buffer)[1]
  if attached then
    return attached
  end
  local executable, problem = config.executable()
  if not executable then
    return nil, problem
  end
  local id =
    vim.lsp.start(client_config(executable, buffer), { bufnr = buffer, reuse_client = can_serve })
  local client = id and vim.lsp.get_client_by_id(id)
  if client and timeout_ms > 0 then
    vim.wait(timeout_ms, function()
      return client.initialized or client:is_stopped()
    end, 1)
  end
  return M.running(buffer)[1], "the server did not start; see :checkhealth inferex"
end

--- Returns the buffer's client, ready for requests, or tells the user why there is none.
---@param buffer integer
---@return vim.lsp.Client?
function M.attach(buffer)
  local client, problem = attach(buffer, START_TIMEOUT_MS)
  if not client then
    message.warn(assert(problem))
  end
  return client
end

--- Attaches an ordinary buffer of modest size, so that `gra` and `K` work in it.
---@param buffer integer
function M.attach_unasked(buffer)
  if not vim.api.nvim_buf_is_loaded(buffer) or vim.bo[buffer].buftype ~= "" then
    return
  end
  local bytes = vim.api.nvim_buf_get_offset(buffer, vim.api.nvim_buf_line_count(buffer))
  if bytes <= config.get().sync_limit or M.running(buffer)[1] then
    -- `gra` may be the very next keys of a selection. Opening a file never waits.
    attach(buffer, vim.fn.mode():find("^[vV\22]") and UNASKED_START_TIMEOUT_MS or 0)
  end
end

--- Stops the servers of unnamed buffers that have gone, or got a name.
function M.stop_unused()
  for _, client in ipairs(M.running()) do
    local settings = client.config --[[@as inferex.ClientConfig]]
    if settings.unnamed_buffer and next(client.attached_buffers) == nil then
      client:stop()
    end
  end
end

function M.cancel()
  for _, client in ipairs(M.running()) do
    for id, request in pairs(client.requests) do
      if request.type == "pending" then
        client:cancel_request(id)
      end
    end
  end
end

function M.restart()
  local buffers = {}
  for _, client in ipairs(M.running()) do
    for _, buffer in ipairs(vim.tbl_keys(client.attached_buffers)) do
      table.insert(buffers, buffer)
      vim.lsp.buf_detach_client(buffer, client.id)
    end
    client:stop()
  end
  for _, buffer in ipairs(buffers) do
    M.attach_unasked(buffer)
  end
  M.attach(vim.api.nvim_get_current_buf())
end

return M
