-- The table of a regex's fields, in which the user renames, pins and frees them. Nothing is written
-- until the user chooses to, so the edits are one undo step.
local message = require("inferex.message")

local M = {}

---@class inferex.FieldEdit
---@field kind "rename"|"pin"|"free"
---@field field string
---@field text? string

---@class inferex.Fields: inferex.Suggestions
---@field fields? { name: string, label: string, detail: string }[]
---@field exported? { text: string, notes: string[] }

---@param field string
---@param on_edit fun(edit?: inferex.FieldEdit)
local function ask_for_edit(field, on_edit)
  vim.ui.select(
    { "rename", "pin", "free" },
    { prompt = field .. ":", kind = "inferex" },
    function(kind)
      if kind ~= "rename" then
        return on_edit(kind and { kind = kind, field = field })
      end
      vim.ui.input({ prompt = "The group's name: ", default = field }, function(text)
        on_edit(text and { kind = kind, field = field, text = text })
      end)
    end
  )
end

---@param target inferex.Target
---@param edits inferex.FieldEdit[]
---@param parser string
local function yank_for(target, edits, parser)
  local params = { purpose = "copy", fieldEdits = edits, ["for"] = parser, top = 1 }
  ---@param result inferex.Fields
  target:request("inferex/suggest", params, function(result)
    if not result.exported then
      message.warn(table.concat(result.notes, " · "))
      return
    end
    vim.fn.setreg(vim.v.register, result.exported.text, "c")
    local lines = vim.list_extend({ "yanked " .. result.exported.text }, result.exported.notes)
    message.info(table.concat(lines, " · "))
  end)
end

---@param target inferex.Target
---@param edits inferex.FieldEdit[]
---@param result inferex.Fields
---@return { label: string, run: fun() }[]
local function items_for(target, edits, result)
  local items = {}
  local function add(label, run)
    table.insert(items, { label = label, run = run })
  end
  for _, field in ipairs(result.fields or {}) do
    add(("%-14s %s   %s"):format(field.name, field.detail, field.label), function()
      ask_for_edit(field.name, function(edit)
        M.edit(target, vim.list_extend(vim.list_slice(edits), { edit }))
      end)
    end)
  end
  add("Use this regex", function()
    target:infer({ fieldEdits = edits }, function(best)
      target:insert(best.edit)
    end)
  end)
  for _, parser in ipairs({ "fail2ban", "grok" }) do
    add("Yank for " .. parser, function()
      yank_for(target, edits, parser)
    end)
  end
  return items
end

---@param target inferex.Target
---@param edits inferex.FieldEdit[]
function M.edit(target, edits)
  local params = { purpose = "copy", fieldEdits = edits, top = 1 }
  ---@param result inferex.Fields
  target:request("inferex/suggest", params, function(result)
    if #result.candidates == 0 then
      message.warn(table.concat(result.notes, " · "))
      return
    end
    vim.ui.select(items_for(target, edits, result), {
      prompt = "Choose a field to rename, pin or free:",
      kind = "inferex",
      format_item = function(item)
        return item.label
      end,
    }, function(chosen)
      if chosen then
        chosen.run()
      end
    end)
  end)
end

return M
