-- The subcommands that work on a selection. Each takes it, and the rest of the command line.
local message = require("inferex.message")

---@type table<string, fun(target: inferex.Target, argument: string)>
local M = {}

---@param target inferex.Target
---@param options table
local function insert(target, options)
  target:infer(options, function(best)
    target:insert(best.edit)
  end)
end

---@param target inferex.Target
---@param method string
local function change_negatives(target, method)
  ---@param marked { message: string, edit?: lsp.TextEdit }
  target:request(method, {}, function(marked)
    message.info(marked.message)
    if marked.edit then
      target:apply(marked.edit)
    end
  end)
end

function M.insert(target)
  insert(target, {})
end

function M.here(target)
  local samples_from = require("inferex.recent").sources(target.client.offset_encoding)
  insert(target, { purpose = "here", samplesFrom = samples_from })
end

function M.replace(target)
  insert(target, { purpose = "replace" })
end

function M.named(target)
  insert(target, { namedGroups = true })
end

function M.fields(target)
  require("inferex.fields").edit(target, {})
end

function M.all(target)
  insert(target, { everyLine = true })
end

function M.choose(target)
  target:suggest({}, function(suggestions)
    vim.ui.select(suggestions.candidates, {
      prompt = ("Choose a regex for %s:"):format(suggestions.summary),
      kind = "inferex",
      format_item = function(candidate)
        return ("%s   %s"):format(candidate.label, candidate.detail)
      end,
    }, function(chosen)
      if chosen then
        target:insert(chosen.edit)
      end
    end)
  end)
end

function M.exactly(target)
  insert(target, { exactly = true })
end

---@class inferex.Refinement
---@field edit? lsp.TextEdit
---@field range lsp.Range
---@field question? { text: string, prompt: string }
---@field message? string

--- Each answer updates the regex in the buffer, and brings the next question.
---@param target inferex.Target
---@param answer? { text: string, matches: boolean }
local function refine(target, answer)
  ---@param step inferex.Refinement
  target:request("inferex/refine", { answer = answer }, function(step)
    if step.edit and not target:insert(step.edit) then
      return
    elseif not step.question then
      message.info(step.message)
      return
    end
    local regex = target.new(target.client, target.buffer, { step.range })
    vim.cmd.redraw()
    local options = { prompt = step.question.prompt, kind = "inferex" }
    vim.ui.select({ "Yes", "No", "Finish" }, options, function(chosen)
      if chosen == "Yes" or chosen == "No" then
        refine(regex, { text = step.question.text, matches = chosen == "Yes" })
      end
    end)
  end)
end

function M.refine(target)
  refine(target)
end

function M.describe(target, description)
  if description ~= "" then
    return insert(target, { description = description })
  end
  vim.ui.input({ prompt = "Describe the text to match: " }, function(typed)
    if typed and typed:find("%S") then
      insert(target, { description = typed })
    end
  end)
end

function M.hover(target)
  require("inferex.hover").show(target)
end

function M.copy(target, argument)
  local register = argument ~= "" and argument or vim.v.register
  if not register:find('^[%w"*+-]$') then
    return message.warn(("cannot yank into the register %s"):format(register))
  end
  target:infer({ purpose = "copy" }, function(best)
    vim.fn.setreg(register, best.literal, "c")
    message.info("yanked " .. best.label)
  end)
end

function M.search(target)
  target:infer({ purpose = "search", dialect = "vim" }, function(best)
    vim.fn.setreg("/", best.regex)
    vim.v.hlsearch = 1
    message.info("/" .. best.regex)
  end)
end

function M.find(target, arguments)
  require("inferex.find").run(target, arguments)
end

function M.formats(target, column)
  require("inferex.formats").formats(target, column)
end

function M.odd(target, column)
  require("inferex.formats").odd(target, column)
end

function M.explain(target)
  require("inferex.hover").explain(target)
end

function M.test(target)
  require("inferex.typed_regex").test(target)
end

function M.convert(target, language)
  require("inferex.typed_regex").convert(target, language)
end

function M.also(target)
  require("inferex.repair")(target, true)
end

function M.except(target)
  require("inferex.repair")(target, false)
end

M["repeat"] = function(target)
  require("inferex.repetition").start(target)
end

function M.negative(target)
  change_negatives(target, "inferex/markNegatives")
end

function M.clear(target)
  change_negatives(target, "inferex/clearNegatives")
end

return M
