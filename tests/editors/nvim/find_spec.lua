local Editor = require("editor")
local expect = require("expect")

local log = {
  "10:00 login user=alice from 10.0.0.1",
  "10:02 ö😀 login user=bob.b from 10.0.0.22",
  "10:05 logout superuser=root",
  "10:09 test user=nobody from 127.0.0.1",
  "10:11 login user=carol from 10.0.0.7",
}

--- The texts that have that highlight.
local function lit(editor, name)
  return editor:lua(
    [[
    local name, texts = ..., {}
    local namespace = vim.api.nvim_create_namespace("inferex.find")
    for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, { details = true })) do
      if mark[4].hl_group == name then
        table.insert(texts, vim.fn.getline(mark[2] + 1):sub(mark[3] + 1, mark[4].end_col))
      end
    end
    return table.concat(texts, " ")
  ]],
    name
  )
end

local function finding_users()
  local editor = Editor.start():open("a.log", log)
  editor:type("gg0fa:Inferex find<CR>")
  editor:message([[\buser=(\S+) · 4 values]])
  return editor
end

return function(test)
  test("find lights up the values, and follows a strike and an addition", function()
    local editor = finding_users()
    expect.equal(lit(editor, "InferexValue"), "alice bob.b nobody carol")
    editor:type("4G0fb:Inferex find strike<CR>")
    editor:message("3 values")
    expect.equal(lit(editor, "InferexValue"), "alice bob.b carol")
    expect.equal(lit(editor, "InferexUnmark"), "nobody")
    editor:type("3G$viw:Inferex find add<CR>")
    editor:wait("#_G.messages == 3")
    expect.equal(lit(editor, "InferexMark"), "alice root")
    expect.contains(lit(editor, "InferexValue"), "root")
    editor:edited(1, "ggx")
    editor:wait("#vim.api.nvim_buf_get_extmarks(0, -1, 0, -1, {}) == 0")
  end)

  test("find yanks, lists and searches for the values", function()
    local editor = finding_users()
    editor:type(":Inferex find values a<CR>")
    editor:message("yanked 4 values")
    expect.equal(editor:lua("return vim.fn.getreg('a')"), "alice\nbob.b\nnobody\ncarol\n")
    editor:type(":Inferex find list<CR>")
    editor:wait("#vim.fn.getqflist() == 4")
    expect.equal(editor:lua("return vim.fn.getqflist()[2].col"), (log[2]:find("bob")))
    editor:type(":cclose<CR>:Inferex find search<CR>")
    editor:message("/\\v")
    expect.equal(editor:edited(2, ":%s//X/g<CR>"), "10:02 ö😀 login user=X from 10.0.0.22")
    expect.equal(editor:lines()[3], log[3])
  end)

  test("find is a code action, and inserts its regex into another file", function()
    local editor = Editor.start():open("a.log", log):attached()
    editor:type("gg0faviwgra")
    editor:pick("find similar")
    editor:message("4 values")
    editor:open("b.py", { "USER = re.compile()" })
    expect.equal(
      editor:edited(1, "$:Inferex find insert<CR>"),
      [[USER = re.compile(r"\buser=(\S+)")]]
    )
  end)
end
