-- `:Inferex formats` and `:Inferex odd`.
local message = require("inferex.message")
local quickfix = require("inferex.quickfix")
local report = require("inferex.report")

local M = {}

---@class inferex.Format
---@field literal string
---@field label string
---@field detail string
---@field lines integer[]

---@class inferex.Audit
---@field formats inferex.Format[]
---@field odd { line: integer, label?: string }[]
---@field summary string
---@field table string

---@param target inferex.Target
---@param column string A title, a number, "." for the cursor's column, or nothing.
---@param on_audit fun(audit: inferex.Audit)
local function request(target, column, on_audit)
  local params = column == "." and { columnAtCursor = true }
    or { column = column ~= "" and column or nil }
  target:request("inferex/formats", params, on_audit)
end

---@param prompt string
---@param entries { text: string, run: fun() }[]
local function pick(prompt, entries)
  vim.ui.select(entries, {
    prompt = prompt,
    kind = "inferex",
    format_item = function(entry)
      return entry.text
    end,
  }, function(chosen)
    if chosen then
      chosen.run()
    end
  end)
end

---@param buffer integer
---@param audit inferex.Audit
local function show_table(buffer, audit)
  vim.keymap.set("n", "<CR>", function()
    local row = vim.api.nvim_get_current_line()
    local number = row:match("^%s*(%d+): ") or row:match("^%s*line (%d+): ")
    if number and vim.fn.win_gotoid(vim.fn.bufwinid(buffer)) == 1 then
      vim.cmd.normal({ number .. "G", bang = true })
    end
  end, { buffer = report.show(audit.table), desc = "Go to this line" })
end

---@param buffer integer
---@param format inferex.Format
local function use_format(buffer, format)
  local function yank()
    vim.fn.setreg(vim.v.register, format.literal, "c")
    message.info("yanked " .. format.literal)
  end
  local function list()
    local entries = vim.tbl_map(function(line)
      return { line = line }
    end, format.lines)
    quickfix.show(format.literal, buffer, entries)
  end
  pick(format.label .. ":", {
    { text = "Yank the regex", run = yank },
    { text = "Put its lines in the quickfix list", run = list },
  })
end

---@param target inferex.Target
---@param column string
function M.formats(target, column)
  request(target, column, function(audit)
    local entries = {}
    ---@param text string
    ---@param run fun(...)
    ---@param ... any
    local function add(text, run, ...)
      local arguments = { ... }
      local function run_with_arguments()
        run(unpack(arguments))
      end
      table.insert(entries, { text = text, run = run_with_arguments })
    end
    add("Show as a table", show_table, target.buffer, audit)
    if #audit.odd > 0 then
      add(
        "Put the odd lines in the quickfix list",
        quickfix.show,
        audit.summary,
        target.buffer,
        audit.odd
      )
    end
    for _, format in ipairs(audit.formats) do
      add(("%s   %s"):format(format.label, format.literal), use_format, target.buffer, format)
    end
    pick(audit.summary, entries)
  end)
end

---@param target inferex.Target
---@param column string
function M.odd(target, column)
  request(target, column, function(audit)
    message.info(audit.summary)
    if #audit.odd > 0 then
      quickfix.show(audit.summary, target.buffer, audit.odd)
    end
  end)
end

return M
