-- Starts the server and attaches buffers to it. Named buffers share one server. Neovim gives every
-- unnamed buffer the same URI, so each of those gets a server of its own. A buffer's servers must
-- count columns alike, so Inferex takes the encoding of the others, with one server for each.
local config = require("inferex.config")
local message = require("inferex.message")
local selection = require("inferex.selection")

local M = {}

local START_TIMEOUT_MS = 10000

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
  local request = getmetatable(client).request
  ---@diagnostic disable-next-line: duplicate-set-field
  client.request = function(self, method, params, ...)
    local ranges = method == "textDocument/codeAction" and selection.visual()
    if ranges then
      params = vim.tbl_extend("keep", params, { ranges = selection.for_client(ranges, self) })
    end
    return request(self, method, params, ...)
  end
end

---@param buffer integer
---@return string
local function encoding_for(buffer)
  local other = vim.iter(vim.lsp.get_clients({ bufnr = buffer })):find(function(client)
    return client.name ~= "inferex"
  end)
  return other and other.offset_encoding or "utf-16"
end

---@param buffer integer
---@return { uri: string, filetype: string, encoding: string }
local function identity(buffer)
  return {
    uri = vim.uri_from_bufnr(buffer),
    filetype = vim.bo[buffer].filetype,
    encoding = encoding_for(buffer),
  }
end

--- The server knows a document by its name, language and encoding, so a change must reopen it.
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
function M.on_progress(error, params, context)
  vim.lsp.handlers["$/progress"](error, params, context)
  local kind = vim.tbl_get(params, "value", "kind")
  if kind ~= "report" then
    local text = kind == "begin" and "Inferex: working… (:Inferex cancel stops it)" or ""
    vim.api.nvim_echo({ { text } }, false, {})
  end
end

---@param command lsp.Command
---@param context { client_id: integer, bufnr: integer }
function M.run_code_action(command, context)
  local argument = command.arguments[1] --[[@as inferex.ActionArgument]]
  local client = assert(vim.lsp.get_client_by_id(context.client_id))
  require("inferex").code_action(command.command:match("%a+$"), client, context.bufnr, argument)
end

---@param server vim.lsp.Config
---@param buffer integer
---@return inferex.ClientConfig
local function client_config(server, buffer)
  local wanted = vim.tbl_deep_extend("force", vim.deepcopy(server), {
    unnamed_buffer = vim.api.nvim_buf_get_name(buffer) == "" and buffer or nil,
    offset_encoding = encoding_for(buffer),
    capabilities = { general = { positionEncodings = { encoding_for(buffer) } } },
  }) --[[@as inferex.ClientConfig]]
  wanted.root_dir = nil
  return wanted
end

---@param client vim.lsp.Client
---@param wanted inferex.ClientConfig
---@return boolean
local function can_serve(client, wanted)
  local running = client.config --[[@as inferex.ClientConfig]]
  return client.name == wanted.name
    and running.unnamed_buffer == wanted.unnamed_buffer
    and running.offset_encoding == wanted.offset_encoding
    and not client:is_stopped()
end

---@param buffer integer
---@param timeout_ms integer
---@param only_start? boolean Leaves the buffer unsent.
---@return vim.lsp.Client? client
---@return string? problem
local function attach(buffer, timeout_ms, only_start)
  detach_if_outdated(buffer)
  local attached = M.running(buffer)[1]
  if attached then
    return attached
  end
  local server, problem = config.server()
  if not server then
    return nil, problem
  end
  local id = vim.lsp.start(
    client_config(server, buffer),
    { bufnr = buffer, reuse_client = can_serve, attach = not only_start }
  )
  local client = id and vim.lsp.get_client_by_id(id)
  if client and timeout_ms > 0 then
    vim.wait(timeout_ms, function()
      return client.initialized or client:is_stopped()
    end, 1)
  end
  if only_start and client and client.initialized then
    return client
  end
  return M.running(buffer)[1], "the server did not start; see :checkhealth inferex"
end

--- Returns the buffer's client, ready for requests, or tells the user why there is none.
---@param buffer integer
---@param only_start? boolean Leaves the buffer unsent, unless it is attached already.
---@return vim.lsp.Client?
function M.attach(buffer, only_start)
  local client, problem = attach(buffer, START_TIMEOUT_MS, only_start)
  if not client then
    message.warn(assert(problem))
  end
  return client
end

---@param buffer integer
---@return boolean
function M.is_large(buffer)
  return vim.api.nvim_buf_get_offset(buffer, vim.api.nvim_buf_line_count(buffer))
    > config.get().sync_limit
end

---@param buffer integer
---@return boolean
local function is_small_file(buffer)
  return vim.bo[buffer].buftype == ""
    and vim.api.nvim_buf_get_name(buffer) ~= ""
    and not M.is_large(buffer)
end

---@param buffer integer
function M.attach_if_file(buffer)
  if vim.api.nvim_buf_is_loaded(buffer) and is_small_file(buffer) then
    attach(buffer, 0)
  end
end

---@param buffer integer
---@return boolean
local function attaches_unasked(buffer)
  -- Neovim has this function since 0.11.2.
  local enabled = vim.lsp.is_enabled and vim.lsp.is_enabled("inferex")
  if not (enabled and is_small_file(buffer)) then
    return false
  end
  local filetypes = vim.lsp.config.inferex.filetypes
  return not filetypes or vim.list_contains(filetypes, vim.bo[buffer].filetype)
end

--- Keeps a buffer that has had a command attached, and attaches one that `vim.lsp.enable` asks for.
---@param buffer integer
function M.attach_unasked(buffer)
  if
    vim.api.nvim_buf_is_loaded(buffer)
    and (vim.b[buffer].inferex_document or attaches_unasked(buffer))
  then
    attach(buffer, 0)
  end
end

--- Stops the servers of unnamed buffers that have gone, or got a name.
local function stop_unused()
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

local group = vim.api.nvim_create_augroup("inferex.client", {})
vim.api.nvim_create_autocmd(
  "LspDetach",
  { group = group, callback = vim.schedule_wrap(stop_unused) }
)
-- Not in `on_attach`, which the user's configuration may replace.
vim.api.nvim_create_autocmd("LspAttach", {
  group = group,
  callback = function(event)
    local client = assert(vim.lsp.get_client_by_id(event.data.client_id))
    if client.name == "inferex" then
      send_exact_selections(client)
      vim.b[event.buf].inferex_document =
        vim.tbl_extend("force", identity(event.buf), { encoding = client.offset_encoding })
      require("inferex.hover").keep_keyword_lookup(event.buf)
    end
  end,
})
-- Another server may bring another encoding.
vim.api.nvim_create_autocmd("LspAttach", {
  group = group,
  callback = vim.schedule_wrap(function(event)
    if M.running(event.buf)[1] then
      M.attach_unasked(event.buf)
    end
  end),
})

return M
