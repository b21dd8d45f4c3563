local Editor = require("editor")
local expect = require("expect")

local cases = {
  {
    name = "V, upwards",
    lines = { "title", "a=1", "b=22" },
    keys = "GVk:Inferex<CR>",
    samples = { "a=1", "b=22" },
    others = { "title" },
  },
  {
    name = "V with selection=exclusive",
    lines = { "a=1", "b=2!" },
    keys = ":set selection=exclusive<CR>Vj:Inferex<CR>",
    samples = { "a=1", "b=2!" },
    others = { "b" },
  },
  {
    name = "v on part of a line",
    lines = { "from 10.0.0.17 port 22" },
    keys = "wvE:Inferex<CR>",
    samples = { "10.0.0.17" },
    others = { "from 10.0.0.17 port 22" },
  },
  {
    name = "v that ends on an emoji",
    lines = { "é ok-🎉 rest" },
    keys = "wvE:Inferex<CR>",
    samples = { "ok-🎉" },
    others = { "ok-", "ok-🎉 rest" },
  },
  {
    name = "v past the end of a line",
    lines = { "a=1", "b=22" },
    keys = "vj$:Inferex<CR>",
    samples = { "a=1", "b=22" },
    others = { "b" },
  },
  {
    name = "a block after wide characters, across a short line",
    lines = { "日本 10:15 x", "ab", "éééé 23:59 y" },
    keys = "W<C-v>jj4l:Inferex<CR>",
    samples = { "10:15", "23:59" },
    others = { "ab", "23:59 y" },
  },
  {
    name = "a block to the ends of the lines",
    lines = { "id 1234-abc", "id 5" },
    keys = "w<C-v>j$:Inferex<CR>",
    samples = { "1234-abc", "5" },
    others = { "id 5" },
  },
  {
    name = "a <Plug> mapping on a block",
    lines = { "one 10:15 x", "two 23:59 y" },
    keys = ":xmap R <lt>Plug>(inferex-insert)<CR>w<C-v>j4lR",
    samples = { "10:15", "23:59" },
    others = { "two 23:59 y" },
  },
  {
    name = "line numbers that an old selection also had",
    lines = { "a=1 x", "b=2 y" },
    keys = "<C-v>j<Esc>:1,2Inferex<CR>",
    samples = { "a=1 x", "b=2 y" },
    others = { "a" },
  },
  {
    name = "a <Plug> mapping on a closed fold",
    lines = { "a=1", "b=22", "c=3!" },
    keys = ":xmap R <lt>Plug>(inferex-insert)<CR>:%fold<CR>VR",
    samples = { "a=1", "b=22", "c=3!" },
    others = { "b" },
  },
  {
    name = "lines after a lone CR and a NUL",
    lines = { "x\ry\0z", "a=1", "b=22" },
    keys = ":2,3Inferex<CR>",
    samples = { "a=1", "b=22" },
    others = { "y" },
  },
  {
    name = "lines after invalid UTF-8, in a reloaded file",
    lines = { "caf\233", "a=1", "b=22" },
    keys = ":edit ++enc=utf-8 ++bad=keep<CR>:set noreadonly<CR>:2,3Inferex<CR>",
    samples = { "a=1", "b=22" },
    others = { "caf" },
  },
  {
    name = "no range",
    lines = { "title", "2024-03-09" },
    keys = "G:Inferex<CR>",
    samples = { "2024-03-09" },
    others = { "title" },
  },
  {
    name = "a file with a BOM and CRLF",
    lines = { "\239\187\191a=1", "b=22" },
    line_end = "\r\n",
    keys = ":%Inferex<CR>",
    samples = { "a=1", "b=22" },
    others = { "a=1\r" },
  },
}

return function(test)
  for _, case in ipairs(cases) do
    test("selection: " .. case.name, function()
      local editor = Editor.start():open("samples", case.lines, case.line_end)
      editor:type(case.keys)
      local regex = editor:wait("vim.fn.getbufline('%', ...)[1]", #case.lines + 1)
      expect.separates(regex, case.samples, case.others)
    end)
  end
end
