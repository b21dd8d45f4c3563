local Editor = require("editor")
local expect = require("expect")

local program = { [[const id = /^([A-z]{2})-\d+$/;]], "// AB-12", "// AB-x" }

return function(test)
  test("explain shows the regex at the cursor, and a code action fixes it", function()
    local editor = Editor.start():open("a.js", program)
    editor:type("f-:Inferex explain<CR>")
    expect.contains(editor:float(), "one or more digits")
    editor:type("gra")
    local fixed = editor:edited(1, function()
      editor:pick("fix the regex")
    end)
    expect.equal(fixed, [[const id = /^([A-Za-z]{2})-\d+$/;]])
  end)

  test("test reports on the selected lines, from the command and the menu", function()
    for _, from_menu in ipairs({ false, true }) do
      local editor = Editor.start():open("a.js", program):attached()
      editor:type(from_menu and "jVjgra" or ":2,3Inferex test<CR>")
      if from_menu then
        editor:pick("test these lines")
      end
      editor:wait("vim.bo.filetype == 'inferex'")
      local report = table.concat(editor:lines(), "\n")
      expect.contains(report, 'group 1: "AB"')
      expect.contains(report, "wants a digit")
    end
  end)

  test("convert yanks the regex for another language", function()
    local editor = Editor.start():open("a.js", program)
    editor:type("f-:Inferex convert<CR>")
    editor:pick("^go ")
    editor:message("yanked")
    expect.equal(editor:lua("return vim.fn.getreg('\"')"), [[`^([A-z]{2})-\d+$`]])
  end)
end
