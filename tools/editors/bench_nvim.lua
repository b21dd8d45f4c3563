-- Neovim's part of bench.mjs. Arguments: the server, the regex to explain, then the logs.
local ROUNDS = 12
local SLOW_ROUNDS = 3

vim.g.inferex = { path = arg[1] }
vim.opt.runtimepath:append(vim.fs.dirname(arg[0]) .. "/../../editors/nvim")
vim.cmd.runtime("plugin/inferex.lua")

local said, is_asked
vim.notify = function(text)
  said = text
end
vim.ui.select = function()
  is_asked = true
end

local times = {}

---@param feature string
---@param keys string
---@param is_done fun(): any
local function time(feature, keys, is_done)
  said, is_asked = "", false
  local rows = times[vim.fn.expand("%:t")]
  local start = vim.uv.hrtime()
  vim.api.nvim_feedkeys(vim.keycode(keys), "mx", false)
  assert(vim.wait(60000, is_done, 0), ("no answer to %s: %s"):format(keys, said))
  table.insert(rows, { feature, (vim.uv.hrtime() - start) / 1e6 })
end

local function time_hover(feature, line)
  time(feature, line .. "GK", function()
    return vim.b.lsp_floating_preview ~= nil
  end)
  vim.api.nvim_win_close(vim.b.lsp_floating_preview, true)
  vim.b.lsp_floating_preview = nil
end

local function has_asked()
  return is_asked
end

for _, log in ipairs(vim.list_slice(arg, 3)) do
  vim.cmd.edit(log)
  times[vim.fs.basename(log)] = {}
  for round = 1, ROUNDS do
    local first, count = round * 12, vim.fn.line("$")
    time(round == 1 and "first insert" or "insert", first .. "GV7j:Inferex<CR>", function()
      return vim.fn.line("$") > count
    end)
    if #vim.lsp.get_clients({ bufnr = 0 }) == 0 then
      time("sending the file, after that", "", function()
        return #vim.lsp.get_clients({ bufnr = 0 }) > 0
      end)
    end
    time_hover(round == 1 and "first hover" or "hover", first + 8)
  end
  vim.fn.append(0, { arg[2], "10.0.0.1:8080" })
  for round = 1, SLOW_ROUNDS do
    time_hover("explain", 1)
    time("repair", "2GV:Inferex also<CR>", has_asked)
    time("find", round + 2 .. "G0:Inferex find<CR>", function()
      return said:find("values") ~= nil
    end)
    time("formats", ":Inferex formats<CR>", has_asked)
  end
  vim.cmd([[let &undolevels = &undolevels | 3substitute/\[\(.*\)Z\]/\1/]])
  for _ = 1, SLOW_ROUNDS do
    time("repeat an edit", ":Inferex repeat<CR>", function()
      return vim.bo.filetype == "inferex"
    end)
    vim.cmd.close()
  end
end
io.write(vim.json.encode(times))
