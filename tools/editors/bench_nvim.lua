-- Neovim's part of bench.mjs. Arguments: the server, then the logs.
local ROUNDS = 12

vim.g.inferex = { path = arg[1] }
vim.opt.runtimepath:append(vim.fs.dirname(arg[0]) .. "/../../editors/nvim")
vim.cmd.runtime("plugin/inferex.lua")
vim.notify = function() end

---@param keys string
---@param is_done fun(): boolean
---@return number milliseconds
local function time(keys, is_done)
  local start = vim.uv.hrtime()
  vim.api.nvim_feedkeys(vim.keycode(keys), "mx", false)
  assert(vim.wait(60000, is_done, 0), "no answer to " .. keys)
  return (vim.uv.hrtime() - start) / 1e6
end

local times = {}
for _, log in ipairs(vim.list_slice(arg, 2)) do
  vim.cmd.edit(log)
  local insert, hover = {}, {}
  for round = 1, ROUNDS do
    local first, count = round * 12, vim.fn.line("$")
    insert[round] = time(first .. "GV7j:Inferex<CR>", function()
      return vim.fn.line("$") > count
    end)
    hover[round] = time(first + 8 .. "GK", function()
      return vim.b.lsp_floating_preview ~= nil
    end)
    vim.api.nvim_win_close(vim.b.lsp_floating_preview, true)
    vim.b.lsp_floating_preview = nil
  end
  times[vim.fs.basename(log)] = { insert = insert, hover = hover }
end
io.write(vim.json.encode(times))
