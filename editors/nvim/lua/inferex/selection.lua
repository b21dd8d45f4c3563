-- Reads selections as LSP ranges whose columns count bytes. Neovim's own conversion loses a block,
-- ends inside a multibyte character, and is one short when 'selection' is exclusive.
local M = {}

local BLOCK = "\22"

--- The range of an Ex command.
---@class inferex.Lines
---@field first integer
---@field last integer
---@field by_number boolean The user typed it as line numbers, not as '<,'>.

---@param line integer Counted from 1.
---@param byte integer Counted from 0.
---@return lsp.Position
local function position(line, byte)
  return { line = line - 1, character = byte }
end

---@param line integer
---@return lsp.Position
local function line_end(line)
  return position(line, vim.fn.col({ line, "$" }) - 1)
end

--- Like an operator, takes all of a closed fold.
---@param first integer
---@param last integer
---@return lsp.Range
local function whole_lines(first, last)
  local fold_start = vim.fn.foldclosed(first)
  return {
    start = position(fold_start > 0 and fold_start or first, 0),
    ["end"] = line_end(math.max(last, vim.fn.foldclosedend(last))),
  }
end

---@param from integer[] The first byte, as getregionpos() gives it.
---@param to integer[] The last byte.
---@return lsp.Range
local function between(from, to)
  return { start = position(from[2], math.max(from[3] - 1, 0)), ["end"] = position(to[2], to[3]) }
end

---@param rows integer[][][]
---@param ragged boolean The block was extended with `$`.
---@return lsp.Range[]
local function block_rows(rows, ragged)
  return vim.tbl_map(function(row)
    local range = between(row[1], row[2])
    local reaches_block = row[1][3] > 0
    if ragged and reaches_block then
      range["end"] = line_end(row[1][2])
    end
    return range
  end, rows)
end

--- Notes where a selection is now, and leaves the reading of it for later.
---@param mode string
---@param from integer[]
---@param to integer[]
---@return fun(): lsp.Range[]
local function reader(mode, from, to)
  local ragged = vim.fn.getcurpos()[5] == vim.v.maxcol
  return function()
    if mode == "V" then
      return { whole_lines(math.min(from[2], to[2]), math.max(from[2], to[2])) }
    end
    local rows = vim.fn.getregionpos(from, to, { type = mode })
    return mode == BLOCK and block_rows(rows, ragged) or { between(rows[1][1], rows[#rows][2]) }
  end
end

--- The selection while Visual mode lasts, else nil.
---@return lsp.Range[]?
function M.visual()
  local mode = vim.fn.mode()
  if mode == "v" or mode == "V" or mode == BLOCK then
    return reader(mode, vim.fn.getpos("v"), vim.fn.getpos("."))()
  end
end

---@param mode string
---@param from string
---@param to string
---@return fun(): lsp.Range[] read
function M.between_marks(mode, from, to)
  ---@param mark string
  ---@return integer[]
  local function within_line(mark)
    local at = vim.fn.getpos(mark)
    at[2] = math.max(1, math.min(at[2], vim.fn.line("$")))
    at[3] = math.max(1, math.min(at[3], vim.fn.col({ at[2], "$" })))
    return at
  end
  return reader(mode, within_line(from), within_line(to))
end

--- Counts the columns as a server does.
---@param ranges lsp.Range[] In bytes.
---@param encoding string
---@param text_of fun(line: integer): string? Lines count from 0.
---@return lsp.Range[]
function M.encoded(ranges, encoding, text_of)
  ---@param at lsp.Position
  ---@return lsp.Position
  local function encode(at)
    local column = vim.str_utfindex(text_of(at.line) or "", encoding, at.character, false)
    return { line = at.line, character = column }
  end
  return vim.tbl_map(function(range)
    return { start = encode(range.start), ["end"] = encode(range["end"]) }
  end, ranges)
end

---@param ranges lsp.Range[] In bytes, in the current buffer.
---@param client vim.lsp.Client
---@return lsp.Range[]
function M.for_client(ranges, client)
  return M.encoded(ranges, client.offset_encoding, function(line)
    return vim.api.nvim_buf_get_lines(0, line, line + 1, false)[1]
  end)
end

---@return lsp.Range[]
function M.cursor()
  local cursor = position(vim.fn.line("."), vim.fn.col(".") - 1)
  return { { start = cursor, ["end"] = cursor } }
end

---@param lines inferex.Lines
---@return boolean
local function is_last_selection(lines)
  return not lines.by_number
    and lines.first == vim.fn.line("'<")
    and lines.last == vim.fn.line("'>")
end

--- What a command is about: its range, the selection or the cursor. Ends Visual mode.
---@param lines? inferex.Lines
---@return lsp.Range[]
function M.take(lines)
  if lines and not is_last_selection(lines) then
    return { whole_lines(lines.first, lines.last) }
  elseif lines and not M.visual() then
    vim.cmd("normal! gv")
  end
  local ranges = M.visual()
  if ranges then
    vim.cmd("normal! \27")
  end
  return ranges or M.cursor()
end

return M
