-- `:Inferex test` and `:Inferex convert`.
local message = require("inferex.message")
local pairing = require("inferex.pairing")

local M = {}

---@class inferex.Conversion : inferex.Labelled
---@field language? string
---@field literal? string

--- A code action names its regex.
---@param target inferex.Target
---@param on_found fun(regex: inferex.RegexReference)
local function with_regex(target, on_found)
  if target.regex then
    on_found(target.regex)
  else
    pairing.regex_for(target, on_found)
  end
end

---@param target inferex.Target
function M.test(target)
  with_regex(target, function(regex)
    ---@param result { report: string }
    target:request("inferex/test", { regex = regex }, function(result)
      require("inferex.report").show(result.report)
    end)
  end)
end

---@param target inferex.Target
---@param regex inferex.RegexReference
---@param language? string
local function convert(target, regex, language)
  ---@param chosen inferex.Conversion
  local function use(chosen)
    if chosen.language then
      convert(target, regex, chosen.language)
      return
    end
    vim.fn.setreg(vim.v.register, chosen.literal, "c")
    message.info(("yanked %s · %s"):format(chosen.label, chosen.detail))
  end
  ---@param result { choices: inferex.Conversion[], message?: string }
  target:request("inferex/convert", { regex = regex, literal = language }, function(result)
    if result.message then
      message.warn(result.message)
    end
    if #result.choices == 1 and not result.message then
      use(result.choices[1])
    elseif #result.choices > 0 then
      pairing.pick(result.choices, language and "Yank which regex?" or "For which language?", use)
    end
  end)
end

---@param target inferex.Target
---@param language string Empty to choose from a list.
function M.convert(target, language)
  with_regex(target, function(regex)
    convert(target, regex, language ~= "" and language or nil)
  end)
end

return M
