local Editor = require("editor")
local expect = require("expect")

local times = { "10:15", "23:59" }

--- A repository with the working tree's plugin, and a scripts/run that copies the built server.
---@param first? string Shell commands that the script starts with.
local function repository(first)
  local folder = vim.fn.tempname() .. "/inferex"
  local script = ("#!/bin/sh\n%s\ninstall -D '%s' build/bin/inferex\n"):format(
    first or "",
    Editor.binary
  )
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

--- Follows the manual's recipe as lazy.nvim does: the build in a coroutine, and then `config`.
local function lazy_install(folder)
  local manual = table.concat(vim.fn.readfile(Editor.root .. "/docs/neovim.md"), "\n")
  local editor = Editor.launch("")
  editor:lua(
    [[
    local recipe, folder = ...
    local spec = assert(load("return " .. recipe))()
    local build = coroutine.create(assert(loadfile(folder .. "/" .. spec.build)))
    _G.progress = {}
    local function step()
      local ok, message = coroutine.resume(build)
      table.insert(_G.progress, message)
      if coroutine.status(build) ~= "dead" then
        return vim.defer_fn(step, 0)
      end
      spec.config({ dir = folder })
      _G.outcome = ok and "built" or "failed"
    end
    step()
  ]],
    manual:match("With lazy.nvim:%s+```lua\n(.-)```"),
    folder
  )
  return editor
end

return function(test)
  test("the lazy.nvim recipe builds for as long as it takes, and shows its progress", function()
    local folder = repository("echo compiling >&2; until [ -e finish ]; do sleep 0.02; done")
    local editor = lazy_install(folder)
    editor:wait("_G.progress[1] == 'compiling' and not _G.outcome")
    Editor.write(folder .. "/finish", "")
    expect.equal(editor:wait("_G.outcome"), "built")
    expect_working(editor)
  end)

  test("a failed build is explained at once, by a command and by checkhealth", function()
    local folder = repository("[ -e mended ] || { echo no compiler; exit 2; }")
    local editor = lazy_install(folder)
    expect.equal(editor:wait("_G.outcome"), "failed")
    expect.contains(editor:lua("return _G.progress[#_G.progress]"), "no compiler")
    editor:open("a.txt", times):type(":%Inferex<CR>")
    editor:message("build failed")
    expect.contains(editor:health(), "no compiler")
    Editor.write(folder .. "/mended", "")
    editor:type(":quit<CR>:Inferex build<CR>")
    editor:message("is built")
    editor:type("<C-\\><C-n>:quit<CR>")
    assert(not editor:health():find("ERROR"))
    editor:type(":quit<CR>")
    editor:wait("vim.bo.filetype ~= 'checkhealth'")
    expect_working(editor)
  end)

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
