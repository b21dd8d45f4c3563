-- `:Inferex also` and `:Inferex except`.
local message = require("inferex.message")
local pairing = require("inferex.pairing")

---@class inferex.Repair : inferex.Labelled
---@field command lsp.ExecuteCommandParams

---@param target inferex.Target
---@param matches boolean Whether the selected lines must match.
return function(target, matches)
  ---@param repair inferex.Repair
  local function apply(repair)
    target.client:request("workspace/executeCommand", repair.command, function() end, target.buffer)
  end
  pairing.regex_for(target, function(regex)
    ---@param result { candidates: inferex.Repair[], message?: string }
    target:request("inferex/repair", { regex = regex, matches = matches }, function(result)
      if result.message then
        message.info(result.message)
      elseif #result.candidates == 1 then
        apply(result.candidates[1])
      else
        pairing.pick(result.candidates, "Choose a repair:", apply)
      end
    end)
  end)
end
