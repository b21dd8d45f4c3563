-- `:Inferex find`. This holds the marks between requests, and lights up the values.
local message = require("inferex.message")

local M = {}

--- Values are lit this many lines beyond each window, since there may be a million.
local MARGIN = 100
local namespace = vim.api.nvim_create_namespace("inferex.find")
local group = vim.api.nvim_create_augroup("inferex.find", {})

vim.api.nvim_set_hl(0, "InferexValue", { default = true, link = "Search" })
vim.api.nvim_set_hl(0, "InferexMark", { default = true, link = "IncSearch" })
vim.api.nvim_set_hl(0, "InferexUnmark", { default = true, strikethrough = true })

--- Which fields it has depends on the action.
---@class inferex.Found
---@field marks lsp.Range[]
---@field unmarks lsp.Range[]
---@field values integer[] The line, start and end of each, in a row.
---@field regex string
---@field literal string
---@field label string
---@field summary string
---@field notes string[]
---@field text string
---@field edit lsp.TextEdit

---@type { target: inferex.Target, found: inferex.Found }?
local current

local function stop()
  vim.api.nvim_clear_autocmds({ group = group })
  if current and vim.api.nvim_buf_is_valid(current.target.buffer) then
    vim.api.nvim_buf_clear_namespace(current.target.buffer, namespace, 0, -1)
  end
  current = nil
end

--- Calls back with the text of each value's line, and its columns in bytes.
---@param first integer
---@param last integer
---@param visit fun(line: integer, start: integer, stop: integer, text: string)
local function each_value(first, last, visit)
  local state = assert(current)
  local values, encoding = state.found.values, state.target.client.offset_encoding
  local lines = vim.api.nvim_buf_get_lines(state.target.buffer, first, last + 1, false)
  for i = 1, #values, 3 do
    local text = lines[values[i] - first + 1]
    if text then
      local start = vim.str_byteindex(text, encoding, values[i + 1], false)
      visit(values[i], start, vim.str_byteindex(text, encoding, values[i + 2], false), text)
    end
  end
end

local function paint()
  local state = assert(current)
  local buffer, encoding = state.target.buffer, state.target.client.offset_encoding
  ---@param line integer
  ---@param start integer
  ---@param finish integer
  ---@param name string
  local function light(line, start, finish, name)
    local options = { end_col = finish, hl_group = name, strict = false }
    vim.api.nvim_buf_set_extmark(buffer, namespace, line, start, options)
  end
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    local first = math.max(0, vim.fn.line("w0", window) - MARGIN)
    each_value(first, vim.fn.line("w$", window) + MARGIN, function(line, start, finish)
      light(line, start, finish, "InferexValue")
    end)
  end
  local given = { InferexMark = state.found.marks, InferexUnmark = state.found.unmarks }
  for name, ranges in pairs(given) do
    for _, range in ipairs(ranges) do
      local text = vim.fn.getbufoneline(buffer, range.start.line + 1)
      local start = vim.str_byteindex(text, encoding, range.start.character, false)
      light(
        range.start.line,
        start,
        vim.str_byteindex(text, encoding, range["end"].character, false),
        name
      )
    end
  end
end

--- An edit makes the marks stale.
---@param target inferex.Target
---@return boolean
local function is_fresh(target)
  return vim.api.nvim_buf_is_loaded(target.buffer)
    and vim.lsp.util.buf_versions[target.buffer] == target.version
end

---@param target inferex.Target
---@param action "add"|"strike"
---@param earlier? inferex.Found
local function mark(target, action, earlier)
  local params =
    { action = action, marks = earlier and earlier.marks, unmarks = earlier and earlier.unmarks }
  ---@param found inferex.Found
  target:request("inferex/find", params, function(found)
    if not is_fresh(target) then
      return
    end
    stop()
    current = { target = target, found = found }
    paint()
    vim.api.nvim_create_autocmd(
      { "WinScrolled", "BufWinEnter" },
      { group = group, callback = paint }
    )
    vim.api.nvim_create_autocmd({ "TextChanged", "TextChangedI", "BufUnload" }, {
      group = group,
      buffer = target.buffer,
      callback = function(event)
        if event.event == "BufUnload" or not is_fresh(target) then
          stop()
        end
      end,
    })
    message.info(("%s · %s"):format(found.label, found.summary))
  end)
end

---@param params table
---@param on_found fun(found: inferex.Found)
local function use(params, on_found)
  local state = assert(current)
  params.marks, params.unmarks = state.found.marks, state.found.unmarks
  ---@param found inferex.Found
  state.target:request("inferex/find", params, function(found)
    on_found(found)
    if #found.notes > 0 and params.action ~= "values" then
      message.info(table.concat(found.notes, " · "))
    end
  end)
end

---@param action "values"|"copy"
---@param argument string
local function yank(action, argument)
  local register = argument ~= "" and argument or vim.v.register
  if not register:find('^[%w"*+-]$') then
    message.warn(("cannot yank into the register %s"):format(register))
    return
  end
  use({ action = action }, function(found)
    local is_list = action == "values"
    vim.fn.setreg(register, is_list and found.text or found.literal, is_list and "l" or "c")
    message.info("yanked " .. (is_list and found.summary or found.label))
  end)
end

--- What may follow `:Inferex find`, once values are lit.
---@type table<string, fun(target: inferex.Target, argument: string)>
M.verbs = { stop = stop }

function M.verbs.add(target)
  local state = current and current.target.buffer == target.buffer and current or nil
  mark(target, "add", state and state.found)
end

function M.verbs.strike(target)
  local state = assert(current)
  if state.target.buffer ~= target.buffer then
    return message.warn("the values are in another buffer")
  end
  mark(target, "strike", state.found)
end

function M.verbs.search()
  use({ action = "search", dialect = "vim" }, function(found)
    stop()
    vim.fn.setreg("/", found.regex)
    vim.fn.histadd("/", found.regex)
    vim.v.hlsearch = 1
    message.info("/" .. found.regex)
  end)
end

function M.verbs.list()
  local state = assert(current)
  local buffer, items = state.target.buffer, {}
  each_value(0, vim.api.nvim_buf_line_count(buffer), function(line, start, finish, text)
    table.insert(items, { line = line, byte = start, label = text:sub(start + 1, finish) })
  end)
  require("inferex.quickfix").show(state.found.label, buffer, items)
end

function M.verbs.values(_, argument)
  yank("values", argument)
end

function M.verbs.copy(_, argument)
  yank("copy", argument)
end

function M.verbs.insert(target)
  local into = { uri = vim.uri_from_bufnr(target.buffer), ranges = target.ranges }
  local source = assert(current).target
  -- Another server knows nothing of this buffer, and may count columns otherwise.
  if target.client ~= source.client then
    if target.client.offset_encoding ~= source.client.offset_encoding then
      return message.warn("cannot insert into this buffer; :Inferex find copy yanks the regex")
    end
    into.uri = "untitled:" .. target.buffer
    into.text = table.concat(vim.api.nvim_buf_get_lines(target.buffer, 0, -1, false), "\n")
    into.languageId = vim.bo[target.buffer].filetype
  end
  use({ action = "insert", into = into }, function(found)
    target:insert(found.edit)
  end)
end

---@return string[]
function M.verb_names()
  local names = vim.tbl_keys(M.verbs)
  table.sort(names)
  return names
end

---@param target inferex.Target
---@param arguments string
function M.run(target, arguments)
  local verb, argument = arguments:match("^(%S*)%s*(.*)$")
  if current and not is_fresh(current.target) then
    stop()
  end
  if verb == "" then
    mark(target, "add")
  elseif not M.verbs[verb] then
    message.warn("after find, use nothing or one of: " .. table.concat(M.verb_names(), ", "))
  elseif current or verb == "add" or verb == "stop" then
    M.verbs[verb](target, argument)
  else
    message.warn("select a value and run :Inferex find first")
  end
end

return M
