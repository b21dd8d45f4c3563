local M = {}

function M.equal(actual, expected)
  if not vim.deep_equal(actual, expected) then
    error(("expected %s, got %s"):format(vim.inspect(expected), vim.inspect(actual)), 2)
  end
end

function M.contains(text, part)
  if not text:find(part, 1, true) then
    error(("expected %q in:\n%s"):format(part, text), 2)
  end
end

--- Checks a regex on PCRE, through grep.
function M.separates(regex, accepted, rejected)
  local lines = vim.list_extend(vim.deepcopy(accepted), rejected)
  local found = vim.system({ "grep", "-P", "-e", regex }, { stdin = lines }):wait().stdout
  if not vim.deep_equal(vim.split(found, "\n", { trimempty = true }), accepted) then
    error(("of %s, %s matches:\n%s"):format(vim.inspect(lines), regex, found), 2)
  end
end

return M
