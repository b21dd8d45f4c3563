if vim.g.loaded_inferex then
  return
end
vim.g.loaded_inferex = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("Inferex needs Neovim 0.11 or later.", vim.log.levels.ERROR)
  return
end

local group = vim.api.nvim_create_augroup("inferex", {})

-- A command gets only line numbers, so `:'<,'>` and `:1,3` differ only in what was typed.
local typed_line_numbers = false
vim.api.nvim_create_autocmd("CmdlineLeave", {
  group = group,
  pattern = ":",
  callback = function()
    typed_line_numbers = vim.fn.getcmdline():find("^[%s:]*[%d%%.$]") ~= nil
    vim.schedule(function()
      typed_line_numbers = false
    end)
  end,
})

vim.api.nvim_create_user_command("Inferex", function(command)
  local lines = command.range > 0
      and { first = command.line1, last = command.line2, by_number = typed_line_numbers }
    or nil
  typed_line_numbers = false
  require("inferex").run(command.args, lines)
end, {
  desc = "Infer a regex from the selected lines or a description",
  range = true,
  nargs = "*",
  complete = function(_, line, column)
    return require("inferex").complete(line:sub(1, column))
  end,
})

local mapped = "insert here replace named exactly choose refine describe hover copy search"
  .. " negative clear formats odd also except repeat fields all"
  .. " explain test convert find find-add find-strike"
for name in vim.gsplit(mapped, " ") do
  vim.keymap.set({ "n", "x" }, ("<Plug>(inferex-%s)"):format(name), function()
    require("inferex").run((name:gsub("-", " ")))
  end, { desc = "Inferex " .. name })
end

-- `:Inferex here` takes the samples last selected. Text that an operator changed is no sample.
local tick_at_selection
vim.api.nvim_create_autocmd("ModeChanged", {
  group = group,
  pattern = { "[^vV\22]*:[vV\22]", "[vV\22]:[^vV\22]*" },
  callback = function(change)
    if vim.fn.mode():find("^[vV\22]") then
      tick_at_selection = { vim.api.nvim_get_current_buf(), vim.b.changedtick }
    elseif
      vim.deep_equal(tick_at_selection, { vim.api.nvim_get_current_buf(), vim.b.changedtick })
    then
      require("inferex.recent").add_visual(change.match:sub(1, 1))
    end
  end,
})

--- Does not load vim.lsp just to ask.
local function is_enabled()
  return package.loaded["vim.lsp"] and vim.lsp.is_enabled and vim.lsp.is_enabled("inferex")
end

-- Attaching shows: it fires LspAttach and maps `K`. So a buffer waits for its first command, unless
-- the user calls vim.lsp.enable(). That alone would skip buffers with no filetype, such as logs.
vim.api.nvim_create_autocmd({ "BufWinEnter", "BufFilePost", "BufWritePost", "FileType" }, {
  group = group,
  callback = function(event)
    if vim.b[event.buf].inferex_document or is_enabled() then
      require("inferex.client").attach_unasked(event.buf)
    end
  end,
})
