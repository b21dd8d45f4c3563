local Editor = require("editor")
local expect = require("expect")

local times = { "10:15", "23:59" }

--- A repository with the working tree's plugin, and a scripts/run that copies the built server.
local function repository()
  local folder = vim.fn.tempname() .. "/inferex"
  local script = ("#!/bin/sh\ninstall -D '%s' build/bin/inferex\n"):format(Editor.binary)
  vim.fn.setfperm(Editor.write(folder .. "/scripts/run", script), "rwxr-xr-x")
  local commit = [[
    mkdir editors && cp -r "$0/editors/nvim" editors && git init -q && git add . &&
    git -c user.name=test -c user.email=test@example.org commit -q -m "Add the plugin"
  ]]
  local result = vim.system({ "sh", "-c", commit, Editor.root }, { cwd = folder }):wait()
  assert(result.code == 0, result.stderr)
  return folder
end

local function expect_working(editor)
  expect.separates(editor:open("a.txt", times):edited(3, ":%Inferex<CR>"), times, { "hello" })
  editor:lua("vim.cmd.help(':Inferex-describe')")
  expect.equal(editor:lua("return vim.fn.expand('%:t')"), "inferex.txt")
end

return function(test)
  if vim.pack then
    test("vim.pack installs from a git URL, and :Inferex build supplies the server", function()
      local editor = Editor.launch(([[
        vim.pack.add({ %q }, { confirm = false })
        vim.cmd.packadd("inferex/editors/nvim")
      ]]):format("file://" .. repository()))
      editor:wait("vim.g.loaded_inferex")
      editor:type(":Inferex build<CR>")
      editor:wait("vim.bo.buftype == 'terminal' and vim.fn.jobwait({ vim.bo.channel }, 0)[1] ~= -1")
      editor:type("<C-\\><C-n>:quit<CR>")
      expect.contains(
        editor:lua("return require('inferex.config').executable()"),
        "/opt/inferex/build/"
      )
      expect_working(editor)
    end)
  end

  test("the plugin loads after start-up, and finds the server on PATH", function()
    local editor =
      Editor.launch("", { PATH = vim.fs.dirname(Editor.binary) .. ":" .. vim.env.PATH })
    editor:lua(
      [[
      vim.opt.runtimepath:append(... .. "/editors/nvim")
      vim.cmd.runtime("plugin/inferex.lua")
    ]],
      repository()
    )
    expect_working(editor)
  end)

  test("the help has current tags, and covers every subcommand and mapping", function()
    local doc = repository() .. "/editors/nvim/doc"
    local committed = vim.fn.readfile(doc .. "/tags")
    vim.cmd.helptags(doc)
    expect.equal(committed, vim.fn.readfile(doc .. "/tags"))
    local editor, tags = Editor.start(), table.concat(committed, "\n")
    for _, name in ipairs(editor:lua("return require('inferex').complete('Inferex ')")) do
      expect.contains(tags, ":Inferex-" .. name)
    end
    for _, name in ipairs(editor:lua("return vim.tbl_keys(require('inferex.actions'))")) do
      local mapping = ("<Plug>(inferex-%s)"):format(name)
      expect.contains(tags, mapping)
      expect.equal(editor:lua("return vim.fn.maparg(..., 'x') ~= ''", mapping), true)
    end
  end)
end
