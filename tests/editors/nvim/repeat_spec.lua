local Editor = require("editor")
local expect = require("expect")

local dates = { "é 03/14/2024", "note", "é 11/02/2023", "é 12/31/1999" }
local iso = { "é 2024-03-14", "note", "é 2023-11-02", "é 1999-12-31" }

--- Returns the preview's text, once it holds `part`.
local function preview(editor, part)
  local text = "table.concat(vim.fn.getline(1, '$'), '\\n')"
  return editor:wait(
    ("vim.bo.filetype == 'inferex' and %s:find(..., 1, true) and %s"):format(text, text),
    part
  )
end

local function lines_after(editor, keys)
  editor:type(keys)
  editor:wait("vim.bo.filetype ~= 'inferex'")
  return editor:lines()
end

--- The edit takes several undo steps, and is made before the server starts.
local function with_edited_date()
  local editor = Editor.start():open("a.txt", dates)
  for _, keys in ipairs({ "$F/D", "0f a2024-<Esc>", "f/r-" }) do
    editor:edited(1, keys)
  end
  editor:type(":Inferex repeat<CR>")
  expect.contains(preview(editor, "2 other lines"), "+ 3 é 2023-11-02")
  return editor
end

return function(test)
  test("repeat previews, and applies as one undo step", function()
    local editor = with_edited_date()
    local by_hand = { iso[1], dates[2], dates[3], dates[4] }
    expect.equal(lines_after(editor, "q"), by_hand)
    editor:type(":Inferex repeat<CR>")
    preview(editor, "2 other lines")
    expect.equal(lines_after(editor, "<CR>"), iso)
    editor:edited(1, "u")
    expect.equal(editor:lines(), by_hand)
  end)

  test("repeat leaves a line alone, and takes that back", function()
    local editor = with_edited_date()
    editor:type("Gx")
    preview(editor, "1 other line")
    editor:type("u")
    preview(editor, "2 other lines")
    editor:type("Gx")
    preview(editor, "1 other line")
    expect.equal(lines_after(editor, "<CR>"), { iso[1], iso[2], iso[3], dates[4] })
  end)

  test("repeat yanks a :s that does the same", function()
    local editor = with_edited_date()
    editor:type("c")
    editor:pick("^vim")
    editor:message("yanked")
    lines_after(editor, "q")
    editor:edited(1, ':<C-R><C-R>"<CR>')
    expect.equal(editor:lines(), iso)
  end)

  test("repeat follows an edit past added and deleted lines", function()
    local editor = Editor.start():open("a.py", { "x = 1", "f(old)", "y = 2", "g(old, 1)" })
    for _, keys in ipairs({ "2Gfociwnew<Esc>", "ggOa<CR>b<Esc>", "3Gdd" }) do
      editor:edited(1, keys)
    end
    editor:type(":Inferex repeat<CR>")
    preview(editor, "edit of line 3")
    expect.equal(lines_after(editor, "<CR>"), { "a", "b", "f(new)", "y = 2", "g(new, 1)" })
  end)

  test("repeat without an edit says what to do", function()
    local editor = Editor.start():open("a.txt", dates)
    editor:type(":Inferex repeat<CR>")
    editor:message("no edit to repeat")
  end)
end
