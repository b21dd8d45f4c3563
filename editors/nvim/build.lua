-- For lazy.nvim's `build`. It stops a shell command after two minutes, but runs a Lua file as a
-- coroutine for as long as that takes. The plugin is not on 'runtimepath' yet.
local folder = vim.fs.dirname(debug.getinfo(1, "S").source:sub(2))
dofile(folder .. "/lua/inferex/build.lua").in_coroutine()
