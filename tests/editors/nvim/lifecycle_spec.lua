local Editor = require("editor")
local expect = require("expect")

local times = { "10:15", "23:59" }
local SERVER_COUNT = "#vim.lsp.get_clients({ _uninitialized = true })"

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

  test("the unused plugin starts nothing, attaches nothing and maps no key", function()
    local editor = Editor.start()
    editor:lua("vim.api.nvim_create_autocmd('LspAttach', { command = 'let g:attached = 1' })")
    editor:open("a.txt", times):open("b.py", { "é = 1", "", "b = 2" })
    editor:edited(1, "vj$<Esc>G<C-v>gg<Esc>Vjy:write<CR>jv<Esc>VGd:new<CR>v<Esc>ix<Esc>vV<Esc>")
    editor:wait("vim.fn.getline(1) == 'x' and vim.fn.mode() == 'n'")
    local state =
      "return { %s, vim.g.attached or 0, vim.fn.maparg('K'), vim.v.errmsg, _G.messages }"
    expect.equal(editor:lua(state:format(SERVER_COUNT)), { 0, 0, "", "", {} })
  end)

  test("vim.lsp.enable heeds the user's configuration, and skips a large file", function()
    local editor = Editor.start(
      { path = "./absent", sync_limit = 20 },
      ([[
      vim.lsp.config("inferex", {
        cmd = { %q, "lsp" },
        filetypes = { "text" },
        on_attach = function() vim.g.own_on_attach = true end,
      })
      vim.lsp.enable("inferex")
    ]]):format(Editor.binary)
    )
    editor:open("a.py", times):open("large.txt", { times[1], times[2], "12:00", "13:00" })
    expect.equal(editor:lua("return " .. SERVER_COUNT), 0)
    editor:open("small.txt", times):wait("#vim.lsp.get_clients({ bufnr = 0 }) == 1")
    editor:wait("vim.g.own_on_attach")
    expect.separates(editor:edited(3, ":%Inferex<CR>"), times, { "hello" })
    expect.equal(editor:lua("return " .. SERVER_COUNT), 1)
  end)

  test("a large log gets its regex before it is sent, and a table only after", function()
    local editor = Editor.start({ sync_limit = 20 })
    editor:lua([[vim.api.nvim_create_autocmd("LspAttach", { command = "let g:sent = line('$')" })]])
    local lines = vim.fn["repeat"](times, 200)
    local regex = editor:open("a.log", lines, "\r\n"):edited(253, ":251,252Inferex<CR>")
    expect.separates(regex, times, { "hello" })
    expect.equal(editor:wait("vim.g.sent"), 401)
    editor:type("K")
    expect.contains(editor:float(), "matches 400 lines")
    expect.equal(editor:open("a.csv", lines):edited(401, ":1,2Inferex<CR>"), regex)
    expect.equal(editor:wait("vim.g.sent"), 400)
  end)

  for _, encoding in ipairs({ "utf-8", "utf-16", "utf-32" }) do
    test(
      "it counts columns as a server in " .. encoding .. " does, whichever came first",
      function()
        local agree = [[vim.deep_equal(
        vim.tbl_map(function(c) return c.offset_encoding end, vim.lsp.get_clients({ bufnr = 0 })),
        { ..., ... })]]
        local editor = Editor.start():open("a.txt", { "é🎉 10:15 x" }):other_server(encoding)
        local line = editor:edited(1, "WvE:Inferex replace<CR>")
        expect.separates(assert(line:match("^é🎉 (.*) x$")), { "10:15" }, { " 10:15" })
        editor:wait(agree, encoding)
        editor:open("b.txt", times):attached():other_server(encoding):wait(agree, encoding)
      end
    )
  end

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
    local report = Editor.start():health()
    expect.contains(report, Editor.binary)
    assert(not report:find("ERROR"), report)
  end)

  test("a missing server is silent until a command needs it", function()
    local editor = Editor.start({ path = "./absent" }):open("a.txt", times)
    expect.equal(editor:lua("return _G.messages"), {})
    editor:type(":%Inferex<CR>")
    editor:message("not an executable")
    expect.contains(editor:health(), "not an executable")
  end)
end
