-- :checkhealth with a server and without, and the help file.
local t = require("steps")

local function health(part)
  vim.cmd("checkhealth seamline")
  t.wait(part, function()
    return t.text():find(part, 1, true)
  end)
  vim.cmd.bwipeout({ bang = true })
end

health("OK seamline 0.")
vim.lsp.config("seamline", { cmd = { "no-such-seamline", "server" } })
health("Cannot run `no-such-seamline`")
vim.cmd.edit("eng.word.dev.tsv")
t.contains(t.answer("Seamline fix"), "cannot run no-such-seamline")

for _, name in ipairs(vim.fn.getcompletion("Seamline ", "cmdline")) do
  vim.cmd.help(":Seamline-" .. name)
  t.contains(vim.fn.getline("."), "*:Seamline-" .. name .. "*")
end
