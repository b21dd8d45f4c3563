local edit = require("inferex.edit")
local message = require("inferex.message")

local MOST_EXCERPT_LINES = 10000
local EXCERPT_MARGIN = 100
local SYNC_DELAY_MS = 50

---@class inferex.Suggestion
---@field regex string
---@field literal string
---@field label string
---@field detail string
---@field edit lsp.TextEdit

---@class inferex.Suggestions
---@field candidates inferex.Suggestion[]
---@field summary string
---@field notes string[]
---@field markdown? string
---@field refusal? string

--- What the user had selected when they ran a command, and the requests about it.
---@class inferex.Target
---@field client vim.lsp.Client
---@field buffer integer
---@field ranges lsp.Range[] In the client's encoding.
---@field version integer Counts only the changes made while it is attached.
---@field tick integer
---@field regex? inferex.RegexReference The one that a code action named.
local Target = {}
Target.__index = Target

---@param client vim.lsp.Client
---@param buffer integer
---@param ranges lsp.Range[]
---@return inferex.Target
function Target.new(client, buffer, ranges)
  local version = vim.lsp.util.buf_versions[buffer]
  return setmetatable({
    client = client,
    buffer = buffer,
    ranges = ranges,
    version = version,
    tick = vim.b[buffer].changedtick,
  }, Target)
end

--- Shows a failure to the user, instead of calling back.
---@param method string
---@param params table Added to the document and ranges.
---@param on_result fun(result: any)
function Target:send(method, params, on_result)
  local source = { uri = vim.uri_from_bufnr(self.buffer), ranges = self.ranges }
  ---@diagnostic disable-next-line: param-type-mismatch
  self.client:request(method, vim.tbl_extend("error", source, params), function(error, result)
    if not error then
      on_result(result)
    elseif error.code ~= vim.lsp.protocol.ErrorCodes.RequestCancelled then
      message.warn(error.message)
    end
  end, self:is_attached() and self.buffer or nil)
end

---@return boolean
function Target:is_attached()
  return vim.lsp.buf_is_attached(self.buffer, self.client.id)
end

--- Says so if it has.
---@return boolean
function Target:has_changed()
  if vim.api.nvim_buf_is_loaded(self.buffer) and vim.b[self.buffer].changedtick == self.tick then
    return false
  end
  message.warn("the buffer changed meanwhile, so nothing was inserted")
  return true
end

--- Like `send`, once the server has the buffer.
---@param method string
---@param params table
---@param on_result fun(result: any)
function Target:request(method, params, on_result)
  if
    self:is_attached() or not self:has_changed() and require("inferex.client").attach(self.buffer)
  then
    self:send(method, params, on_result)
  end
end

--- Neovim is slow to send a large buffer, so its first answer comes from the lines around the
--- selection, if the server finds them enough. The rest follows, for the hover and the actions.
---@param options table
---@param on_result fun(suggestions: inferex.Suggestions)
function Target:request_suggestions(options, on_result)
  local first = math.max(0, self.ranges[1].start.line - EXCERPT_MARGIN)
  local last = self.ranges[#self.ranges]["end"].line + EXCERPT_MARGIN
  if self:is_attached() or last - first > MOST_EXCERPT_LINES then
    self:request("inferex/suggest", options, on_result)
    return
  end
  local line_end = vim.bo[self.buffer].fileformat == "dos" and "\r\n" or "\n"
  local lines = vim.api.nvim_buf_get_lines(self.buffer, first, last + 1, false)
  local excerpt = {
    text = table.concat(lines, line_end) .. line_end,
    firstLine = first,
    languageId = vim.bo[self.buffer].filetype,
    onlyIfEnough = true,
  }
  self:send("inferex/suggest", vim.tbl_extend("error", options, excerpt), function(suggestions)
    if not suggestions then
      self:request("inferex/suggest", options, on_result)
    elseif not self:has_changed() then
      on_result(suggestions)
      vim.defer_fn(function()
        if vim.api.nvim_buf_is_loaded(self.buffer) then
          require("inferex.client").attach(self.buffer)
        end
      end, SYNC_DELAY_MS)
    end
  end)
end

--- Shows the server's notes, and calls back if there is a candidate and a place for it.
---@param options table
---@param on_found fun(suggestions: inferex.Suggestions)
function Target:suggest(options, on_found)
  ---@param suggestions inferex.Suggestions
  self:request_suggestions(options, function(suggestions)
    local notes = table.concat(suggestions.notes, " · ")
    if #suggestions.candidates == 0 or suggestions.refusal then
      message.warn(suggestions.refusal or notes)
      return
    elseif notes ~= "" then
      message.info(notes)
    end
    on_found(suggestions)
  end)
end

---@param options table
---@param on_found fun(best: inferex.Suggestion)
function Target:infer(options, on_found)
  self:suggest(vim.tbl_extend("error", options, { top = 1 }), function(suggestions)
    on_found(suggestions.candidates[1])
  end)
end

---@param text_edit lsp.TextEdit
---@return boolean applied
function Target:apply(text_edit)
  return edit.apply(self.buffer, { text_edit }, self.version, self.client.offset_encoding)
end

--- Applies the edit, and leaves the cursor on the regex.
---@param text_edit lsp.TextEdit
---@return boolean applied
function Target:insert(text_edit)
  local applied = self:apply(text_edit)
  if applied then
    edit.follow(self.buffer, text_edit, self.client.offset_encoding)
  end
  return applied
end

return Target
