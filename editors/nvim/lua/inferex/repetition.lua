-- :Inferex repeat. It shows the other changes as a diff, and makes them only when told to.
local edit = require("inferex.edit")
local message = require("inferex.message")

local M = {}

---@class inferex.Repetition
---@field refusal? string
---@field summary string
---@field notes string[]
---@field candidates { label: string, detail: string }[]
---@field choice integer Counted from 0.
---@field count integer
---@field changes { line: integer, before: string, after: string }[]
---@field edits lsp.TextEdit[]
---@field forms? { title: string, text: string }[]

---@class inferex.RepeatOptions
---@field history inferex.LineEdit[][]
---@field keep integer[]
---@field choice? integer
---@field forms? boolean

local KEYS = "<CR> apply   q cancel   x leave this line alone   u take that back"
  .. "   <Tab> next regex   c copy as…"

---@param target inferex.Target
---@param options inferex.RepeatOptions
---@param on_result fun(repetition: inferex.Repetition)
local function ask(target, options, on_result)
  local params = vim.tbl_extend("error", options, { ["for"] = "vim" })
  ---@param repetition inferex.Repetition
  target:request("inferex/repeat", params, function(repetition)
    if repetition.refusal then
      message.warn(repetition.refusal)
    else
      on_result(repetition)
    end
  end)
end

---@param repetition inferex.Repetition
---@return string[] rows
---@return table<integer, integer> lines The buffer's line that each row is about.
local function rows_of(repetition)
  local chosen = repetition.candidates[repetition.choice + 1]
  local place = ("(%d of %d)"):format(repetition.choice + 1, #repetition.candidates)
  local rows = { "# " .. repetition.summary, "# " .. chosen.label .. "   " .. place, "# " .. KEYS }
  for _, note in ipairs(repetition.notes) do
    table.insert(rows, "# " .. note)
  end
  local lines = {}
  local width =
    #tostring(#repetition.changes > 0 and repetition.changes[#repetition.changes].line + 1)
  for _, change in ipairs(repetition.changes) do
    local number = ("%" .. width .. "d "):format(change.line + 1)
    vim.list_extend(rows, { "- " .. number .. change.before, "+ " .. number .. change.after })
    lines[#rows - 1], lines[#rows] = change.line, change.line
  end
  if repetition.count > #repetition.changes then
    table.insert(rows, ("# and %d more"):format(repetition.count - #repetition.changes))
  end
  return rows, lines
end

---@param repetition inferex.Repetition
local function copy_form(repetition)
  vim.ui.select(repetition.forms, {
    prompt = "Yank the replacement for:",
    kind = "inferex",
    format_item = function(form)
      return ("%-10s %s"):format(form.title, (form.text:gsub("\n", "   ")))
    end,
  }, function(form)
    if form then
      vim.fn.setreg(vim.v.register, form.text, "c")
      message.info("yanked the replacement for " .. form.title)
    end
  end)
end

---@param target inferex.Target
---@param options inferex.RepeatOptions
---@param shown inferex.Repetition
local function preview(target, options, shown)
  local rows, lines = rows_of(shown)
  local buffer = require("inferex.report").show(table.concat(rows, "\n"))
  vim.bo[buffer].syntax = "diff"

  ---@param changed { keep?: integer[], choice?: integer }
  local function update(changed)
    local wanted = { history = options.history, keep = changed.keep or options.keep }
    wanted.choice = changed.choice
    ask(target, wanted, function(repetition)
      if vim.api.nvim_buf_is_valid(buffer) then
        options, shown = wanted, repetition
        rows, lines = rows_of(shown)
        vim.bo[buffer].modifiable = true
        vim.api.nvim_buf_set_lines(buffer, 0, -1, false, rows)
        vim.bo[buffer].modifiable = false
      end
    end)
  end

  ---@param key string
  ---@param description string
  ---@param action fun()
  local function map(key, description, action)
    vim.keymap.set("n", key, action, { buffer = buffer, desc = description, nowait = true })
  end

  map("<CR>", "Apply the changes", function()
    vim.api.nvim_buf_delete(buffer, {})
    if edit.apply(target.buffer, shown.edits, target.version, target.client.offset_encoding) then
      message.info(("changed %d line%s"):format(shown.count, shown.count == 1 and "" or "s"))
    end
  end)
  map("x", "Leave this line alone", function()
    local line = lines[vim.fn.line(".")]
    if not line then
      return message.warn("move to the change that is not wanted, and press x there")
    end
    update({ keep = vim.list_extend({ line }, options.keep) })
  end)
  map("u", "Take back the last x", function()
    update({ keep = vim.list_slice(options.keep, 2) })
  end)
  map("<Tab>", "Preview the next regex", function()
    update({ choice = (shown.choice + 1) % #shown.candidates })
  end)
  map("c", "Copy as a command", function()
    local wanted = vim.tbl_extend("force", options, { choice = shown.choice, forms = true })
    ask(target, wanted, copy_form)
  end)
end

---@param target inferex.Target
function M.start(target)
  local options = { history = require("inferex.history").of(target.buffer), keep = {} }
  ask(target, options, function(repetition)
    preview(target, options, repetition)
  end)
end

return M
