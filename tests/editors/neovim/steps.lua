-- What the stories in this folder are made of. A story fails by raising an error.
local M = {}

function M.wait(what, condition)
  local result
  vim.wait(tonumber(vim.env.PATIENCE) * 1000, function()
    result = condition()
    return result
  end, 20)
  return result or error(("gave up waiting for %s in:\n%s"):format(what, M.text()), 2)
end

function M.same(actual, expected)
  if not vim.deep_equal(actual, expected) then
    error(("expected %s, got %s"):format(vim.inspect(expected), vim.inspect(actual)), 2)
  end
end

function M.text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, false), "\n")
end

function M.open(path, kind)
  vim.cmd.edit(path)
  M.wait("the kind " .. kind, function()
    return vim.b.seamline_kind == kind
  end)
end

function M.press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "mx", false)
end

--- Puts the cursor on some text, and returns its line, counted from 0.
function M.find(text)
  assert(vim.fn.search("\\V" .. text, "cw") > 0, text .. " is not in:\n" .. M.text())
  return vim.fn.line(".") - 1
end

--- The text of the floating window, which is then closed.
function M.float()
  local window = M.wait("a floating window", function()
    return vim.iter(vim.api.nvim_list_wins()):find(function(each)
      return vim.api.nvim_win_get_config(each).relative ~= ""
    end)
  end)
  local text = M.text(vim.api.nvim_win_get_buf(window))
  vim.api.nvim_win_close(window, true)
  return text
end

function M.contains(text, part)
  if not text:find(part, 1, true) then
    error(("%s is not in:\n%s"):format(part, text), 2)
  end
end

--- Answers the next menu with the first entry that matches a pattern.
function M.choose(pattern)
  vim.ui.select = function(items, options, on_choice)
    on_choice(vim.iter(items):find(function(item)
      return (options.format_item or tostring)(item):find(pattern)
    end))
  end
end

--- Runs an Ex command and returns the notification that follows it.
function M.answer(command)
  local notify, said = vim.notify, nil
  vim.notify = function(message)
    said = message
  end
  vim.cmd(command)
  M.wait("an answer to " .. command, function()
    return said
  end)
  vim.notify = notify
  return said
end

return M
