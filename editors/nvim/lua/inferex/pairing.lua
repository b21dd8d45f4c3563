-- Which regex the selected lines are meant for.
local message = require("inferex.message")

local M = {}

---@class inferex.Labelled
---@field label string
---@field detail string

---@class inferex.RegexReference
---@field uri string
---@field range lsp.Range

---@param choices inferex.Labelled[]
---@param prompt string
---@param on_chosen fun(choice: any)
function M.pick(choices, prompt, on_chosen)
  vim.ui.select(choices, {
    prompt = prompt,
    kind = "inferex",
    format_item = function(choice)
      return ("%s   %s"):format(choice.label, choice.detail)
    end,
  }, function(chosen)
    if chosen then
      on_chosen(chosen)
    end
  end)
end

--- The server knows only attached buffers, and the regex may be in any that the user can see or has
--- just left.
local function attach_buffers_at_hand()
  local buffers = vim.fn.tabpagebuflist() --[[@as integer[] ]]
  table.insert(buffers, vim.fn.bufnr("#"))
  for _, buffer in ipairs(buffers) do
    if buffer > 0 then
      require("inferex.client").attach_if_file(buffer)
    end
  end
end

--- Asks the user only if the server is in doubt.
---@param target inferex.Target
---@param on_found fun(regex: inferex.RegexReference)
function M.regex_for(target, on_found)
  ---@param regex inferex.RegexReference
  local function found(regex)
    on_found({ uri = regex.uri, range = regex.range })
  end
  attach_buffers_at_hand()
  ---@param result { regexes: table[], sure: boolean }
  target:request("inferex/regexes", {}, function(result)
    if #result.regexes == 0 then
      message.warn("no regex was found: open the file that holds it")
    elseif result.sure then
      found(result.regexes[1])
    else
      M.pick(result.regexes, "Which regex?", found)
    end
  end)
end

return M
