package.path = vim.fs.dirname(arg[0]) .. "/?.lua;" .. package.path
local Editor = require("editor")

local ran, failed = 0, 0

local function test(name, body)
  if not name:find(arg[2], 1, true) then
    return
  end
  local ok, problem = xpcall(body, debug.traceback)
  Editor.stop_all()
  ran, failed = ran + 1, failed + (ok and 0 or 1)
  io.write(ok and "ok    " or "FAIL  ", name, "\n", ok and "" or problem .. "\n")
  io.flush()
end

local suites = {
  "actions",
  "selections",
  "commands",
  "find",
  "formats",
  "repair",
  "repeat",
  "typed_regex",
  "lifecycle",
  "install",
}
for _, suite in ipairs(suites) do
  require(suite .. "_spec")(test)
end
io.write(("Neovim %s: %d of %d tests passed\n"):format(vim.version(), ran - failed, ran))
vim.cmd.cquit({ count = (failed > 0 or ran == 0) and 1 or 0 })
