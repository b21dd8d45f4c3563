-- The last few selections, in any buffer. `:Inferex here` sends them, and the server takes the
-- newest that holds samples. They are copies, so no buffer has to be attached for it.
local selection = require("inferex.selection")

local M = {}

local MOST_SELECTIONS = 8
--- A longer selection is read only when it is needed, so that leaving Visual mode stays quick.
local MOST_LINES_COPIED = 1000

---@class inferex.Excerpt
---@field uri string
---@field languageId string
---@field firstLine integer
---@field lines string[]
---@field line_end string
---@field ranges lsp.Range[] In bytes.

---@type (fun(): inferex.Excerpt?)[] Newest first.
local recent = {}

---@param ranges lsp.Range[] In the current buffer, from top to bottom.
---@return inferex.Excerpt
local function excerpt(ranges)
  local first = ranges[1].start.line
  return {
    uri = vim.uri_from_bufnr(0),
    languageId = vim.bo.filetype,
    firstLine = first,
    lines = vim.api.nvim_buf_get_lines(0, first, ranges[#ranges]["end"].line + 1, false),
    line_end = vim.bo.fileformat == "dos" and "\r\n" or "\n",
    ranges = ranges,
  }
end

---@param line_count integer
---@param read_ranges fun(): lsp.Range[]
local function add(line_count, read_ranges)
  local buffer, tick = vim.api.nvim_get_current_buf(), vim.b.changedtick
  local copy = line_count <= MOST_LINES_COPIED and excerpt(read_ranges()) or nil
  table.insert(recent, 1, function()
    if copy or not vim.api.nvim_buf_is_loaded(buffer) or vim.b[buffer].changedtick ~= tick then
      return copy
    end
    return vim.api.nvim_buf_call(buffer, function()
      return excerpt(read_ranges())
    end)
  end)
  recent[MOST_SELECTIONS + 1] = nil
end

--- Keeps the selection that has just ended, or that a prompt has interrupted.
---@param mode string Its kind of Visual mode.
function M.add_visual(mode)
  -- During a prompt the selection lasts, so its marks are not set yet.
  local marks = vim.fn.mode() == "c" and { "v", "." } or { "'<", "'>" }
  local line_count = math.abs(vim.fn.line(marks[2]) - vim.fn.line(marks[1])) + 1
  add(line_count, selection.between_marks(mode, marks[1], marks[2]))
end

---@param ranges lsp.Range[] What a command is about, in the current buffer.
function M.add(ranges)
  add(ranges[#ranges]["end"].line - ranges[1].start.line + 1, function()
    return ranges
  end)
end

---@param encoding string
---@return table[] sources As `samplesFrom` takes them.
function M.sources(encoding)
  local sources = {}
  for _, read in ipairs(recent) do
    local copy = read()
    if copy then
      table.insert(sources, {
        uri = copy.uri,
        languageId = copy.languageId,
        firstLine = copy.firstLine,
        text = table.concat(copy.lines, copy.line_end) .. copy.line_end,
        ranges = selection.encoded(copy.ranges, encoding, function(line)
          return copy.lines[line - copy.firstLine + 1]
        end),
      })
    end
  end
  return sources
end

return M
