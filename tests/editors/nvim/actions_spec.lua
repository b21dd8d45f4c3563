-- Neovim's own LSP keys: `gra` and `K`.
local Editor = require("editor")
local expect = require("expect")

local ids = { "AB-1234", "XY-56789", "QRS-204" }

local function run_action(editor, keys, title, line)
  return editor:edited(line, function()
    editor:type(keys .. "gra")
    editor:pick(title)
  end)
end

return function(test)
  test("the code action inserts a regex, K explains it, and one undo removes it", function()
    local editor = Editor.start():open("ids.log", ids):attached()
    expect.equal(editor:lua("return vim.bo.filetype"), "")
    local regex = run_action(editor, "Vjj", 1, 4)
    expect.separates(regex, ids, { "hello", "AB-" })
    expect.equal(editor:lines(), { ids[1], ids[2], ids[3], regex })
    editor:wait("vim.fn.mode() == 'n' and vim.fn.line('.') == 4")
    editor:type("K")
    expect.contains(editor:float(), regex)
    expect.contains(editor:float(), "%")
    assert(not editor:float():find("command:"), "Neovim cannot follow command links")
    editor:edited(1, "u")
    expect.equal(editor:lines(), ids)
  end)

  test("the code action works from Neovim's own menu, on a buffer's first selection", function()
    local editor = Editor.start():open("ids.log", { "AB-1234", "XY-56789" }):attached()
    editor:lua([[
      package.loaded["vim.ui"] = nil
      vim.ui.select = require("vim.ui").select
    ]])
    editor:type("vj$gra")
    editor:wait("vim.fn.mode() == 'c'")
    editor:type("1<CR>")
    editor:wait("vim.fn.line('$') == 3")
    expect.equal(editor:lua("return vim.v.errmsg"), "")
  end)

  test("the code action takes a block", function()
    local editor = Editor.start():open("table.txt", { "one 10:15 x", "two 23:59 y" }):attached()
    local regex = run_action(editor, "w<C-v>j4l", 1, 3)
    expect.separates(regex, { "10:15", "23:59" }, { "two 23:59 y" })
  end)

  test("the code action finds the right one of two unnamed buffers", function()
    local editor = Editor.start()
    editor:edited(1, "ifirst-1<CR>first-22<Esc>Vk<Esc>")
    editor:attached():lua("vim.cmd.new()")
    editor:edited(1, "i10:15<CR>23:59<Esc>V<Esc>")
    expect.separates(run_action(editor:attached(), "Vk", 1, 3), { "10:15", "23:59" }, { "first-1" })
    expect.equal(editor:lua("return vim.fn.getbufline(1, 1, '$')"), { "first-1", "first-22" })
  end)

  test("the code action inserts here the regex for another file's samples", function()
    local editor = Editor.start({}, "vim.lsp.enable('inferex')"):open("ids.log", ids)
    editor:wait("#vim.lsp.get_clients({ bufnr = 0 }) == 1")
    editor:type("Vjjgra")
    editor:menu()
    editor:lua("_G.menu = nil vim.cmd('normal! \\27')")
    editor:open("a.py", { 'é = re.compile(r"")' })
    local line = run_action(editor, "$h", "here", 1)
    expect.separates(assert(line:match('^é = re.compile%(r"(.*)"%)$')), ids, { "hello" })
  end)

  test("the code action lists exactly the selected strings", function()
    local editor = Editor.start():open("hosts.txt", { "db1", "db2", "db3", "db4" }):attached()
    expect.equal(run_action(editor, "V3j", "exactly", 5), "^db[1-4]$")
  end)

  test("the refine action asks, and an answer against the regex changes it", function()
    local editor = Editor.start():open("ids.txt", ids):attached()
    local before = run_action(editor, "Vjj", 1, 4)
    editor:wait("vim.fn.mode() == 'n' and vim.fn.line('.') == 4")
    editor:type("gra")
    editor:pick("refine")
    expect.equal(editor:menu(), { "Yes", "No", "Finish" })
    local text = editor:lua("return _G.prompt"):match('^Should "(.*)" match%?$') or ""
    local matched = pcall(expect.separates, before, { text }, {})
    local after = editor:edited(4, function()
      editor:pick(matched and 2 or 1)
    end)
    expect.separates(after, ids, {})
    expect.separates(after, matched and {} or { text }, matched and { text } or {})
    expect.equal(#editor:lines(), 4)
  end)

  test("the choose action opens the picker", function()
    local editor = Editor.start():open("ids.txt", ids):attached()
    editor:type("Vjjgra")
    editor:pick("choose")
    local second = editor:menu()[2]
    expect.contains(
      second,
      editor:edited(4, function()
        editor:pick(2)
      end)
    )
  end)

  test("an action's edit is refused if the buffer has just had its first change", function()
    local editor = Editor.start():open("ids.txt", ids):attached()
    editor:type("Vjjgra")
    editor:menu()
    editor:lua("_G.pick(1) vim.fn.append(0, 'new')")
    editor:message("changed")
    editor:settle()
    expect.equal(editor:lines(), { "new", unpack(ids) })
  end)

  test("K shows the hover of a server that attaches later", function()
    local editor = Editor.start():open("words.txt", { "keyword" }):attached()
    editor:other_server("utf-16")
    editor:type("K")
    expect.contains(editor:float(), "from the other server")
  end)

  test("K still looks up a keyword where there is no hover", function()
    local editor = Editor.start():open("words.txt", { "keyword" }):attached()
    editor:lua([[
      vim.cmd("command -nargs=* LookUp let g:looked_up = <q-args>")
      vim.o.keywordprg = ":LookUp"
    ]])
    editor:type("K")
    expect.equal(editor:wait("vim.g.looked_up"), "keyword")
  end)
end
