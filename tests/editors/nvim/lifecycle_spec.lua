local Editor = require("editor")
local expect = require("expect")

local times = { "10:15", "23:59" }
local SERVER_COUNT = "#vim.lsp.get_clients({ _uninitialized = true })"

local function health(editor)
  editor:type(":checkhealth inferex<CR>")
  editor:wait("vim.bo.filetype == 'checkhealth' and vim.fn.search('Log:\\\\|ERROR', 'nw') > 0")
  return table.concat(editor:lines(), "\n")
end

return function(test)
  test("files share one server, and an unnamed buffer's server ends with it", function()
    local editor = Editor.start():open("a.txt", times):attached():open("b.log", times):attached()
    expect.equal(editor:lua("return " .. SERVER_COUNT), 1)
    editor:lua("vim.cmd.new() vim.fn.setline(1, ...)", times)
    editor:edited(3, ":%Inferex<CR>")
    expect.equal(editor:lua("return " .. SERVER_COUNT), 2)
    editor:type(":bwipeout!<CR>")
    editor:wait(SERVER_COUNT .. " == 1")
  end)

  test("a large file reaches the server only after a command", function()
    local editor = Editor.start({ sync_limit = 5 }):open("large.log", times)
    expect.equal(editor:lua("return " .. SERVER_COUNT), 0)
    expect.separates(editor:edited(3, ":%Inferex<CR>"), times, { "hello" })
  end)

  test("a new filetype or name takes effect", function()
    local editor = Editor.start()
    editor:lua("vim.fn.setline(1, ...)", times)
    for _, change in ipairs({ "set filetype=python", "write first.py", "file second.py" }) do
      editor:lua("vim.cmd(...)", change)
      expect.contains(editor:edited(3, ":1,2Inferex<CR>"), 'r"')
      editor:edited(3, "3Gdd")
    end
    editor:lua("vim.cmd('set filetype=go')")
    expect.contains(editor:edited(3, ":1,2Inferex<CR>"), "`")
  end)

  test("restart, even twice at once, leaves one new server with the new settings", function()
    local editor = Editor.start():open("a.txt", times):attached()
    editor:lua("vim.g.inferex = { path = vim.g.inferex.path, settings = { literal = 'go' } }")
    expect.contains(editor:edited(3, ":Inferex restart<CR>:Inferex restart<CR>:%Inferex<CR>"), "`")
    editor:wait(SERVER_COUNT .. " == 1")
  end)

  test("cancel stops the work and inserts nothing", function()
    local lines = {}
    for i = 1, 100000 do
      lines[i] = ("request %d took %d ms"):format(i, i * 7919 % 1000)
    end
    local editor = Editor.start():open("long.log", lines)
    editor:lua("vim.cmd('%Inferex') vim.cmd('Inferex cancel')")
    editor:settle()
    expect.equal(editor:lua("return { vim.fn.line('$'), _G.messages }"), { #lines, {} })
  end)

  test("checkhealth runs the server", function()
    local report = health(Editor.start())
    expect.contains(report, Editor.binary)
    assert(not report:find("ERROR"), report)
  end)

  test("a missing server is silent until a command needs it", function()
    local editor = Editor.start({ path = "./absent" }):open("a.txt", times)
    expect.equal(editor:lua("return _G.messages"), {})
    editor:type(":%Inferex<CR>")
    editor:message("not an executable")
    expect.contains(health(editor), "not an executable")
  end)
end
