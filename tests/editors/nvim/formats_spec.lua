local Editor = require("editor")
local expect = require("expect")

local log = {
  "09:00:01 INFO job 17 finished",
  "09:00:02 WARN disk sda1 is 91% full",
  "",
  "09:00:04 INFO job 18 finished",
  "Segmentation fault",
  "09:00:06 WARN disk sdb2 is 95% full",
  "09:00:07 INFO job 19 finished",
}

local rows = { "name,joined" }
for day = 10, 19 do
  table.insert(rows, ('"Lee, Ann",2024-03-%d'):format(day))
end
rows[5] = "Bo,03/13/2024"

local function quickfix_lines(editor)
  editor:wait("#vim.fn.getqflist() > 0")
  return editor:lua("return vim.tbl_map(function(item) return item.lnum end, vim.fn.getqflist())")
end

return function(test)
  test("formats lists each format, and puts its lines in the quickfix list", function()
    local editor = Editor.start():open("app.log", log)
    editor:type(":Inferex formats<CR>")
    editor:pick("3 lines.*finished")
    editor:pick("quickfix")
    expect.equal(quickfix_lines(editor), { 1, 4, 7 })
  end)

  test("formats shows a table, in which Enter goes to an odd line", function()
    local editor = Editor.start():open("app.log", log)
    editor:type(":Inferex formats<CR>")
    editor:pick("table")
    expect.contains(editor:lines()[1], "2 formats and 1 odd line")
    editor:type("G<CR>")
    editor:wait("vim.api.nvim_get_current_line() == 'Segmentation fault'")
  end)

  test("odd takes the formats of the cursor's column, or of a named one", function()
    for _, keys in ipairs({ "2G$:Inferex odd<CR>", ":Inferex odd joined<CR>" }) do
      local editor = Editor.start():open("people.csv", rows)
      editor:type(keys)
      expect.equal(quickfix_lines(editor), { 5 })
      editor:message('column 2, "joined"')
      editor:type(":Inferex odd name<CR>")
      editor:message('column 1, "name"')
    end
  end)
end
