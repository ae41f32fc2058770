-- See a problem, hover, fix it; align a pair, correct a row, realign and export.
local t = require("steps")

t.open("eng.word.dev.tsv", "words")
local line = t.find("un@@kind")
t.wait("a diagnostic", function()
  return vim.diagnostic.get(0, { lnum = line, severity = "ERROR" })[1]
end)

t.find("lock @@able")
t.press("K")
t.contains(t.float():lower(), "derivation")

t.find("@@kind")
t.choose("space")
t.press("gra")
t.wait("the fix", function()
  return vim.fn.getline(line + 1) == "unkindness\tun @@kind @@ness\t010"
    and #vim.diagnostic.get(0, { lnum = line }) == 0
end)

t.open("corpus/source_corpus.txt", "corpus")
vim.cmd("Seamline align")
t.wait("the review", function()
  return vim.b.seamline_kind == "review"
end)
local aligned = t.text()

-- Push a translation into the wrong row, and take that back in one step.
t.find("Warum kommen")
t.press("<Plug>(seamline-move-down)")
t.find("The grass is young")
t.contains(vim.fn.getline("."), "\tWarum kommen sie hierher? ~~~ Das Gras")
t.press("u")
t.same(t.text(), aligned)

-- A confirmed row survives realigning, and a damaged one is put right.
t.find("Guided walks")
t.press("<Plug>(seamline-merge)<Plug>(seamline-confirm)")
local confirmed = vim.fn.getline(".")
t.contains(confirmed, "Bringen Sie Gummistiefel mit!\tok")
t.find("Warum kommen")
t.press("<Plug>(seamline-move-down)<Plug>(seamline-realign)")
t.wait("the realignment", function()
  return t.text():find("Why do they come here?\tWarum kommen sie hierher?\t", 1, true)
end)
t.contains(t.text(), confirmed)

vim.cmd("Seamline export tmx")
t.wait("the export", function()
  return vim.fn.glob("corpus/*.tmx") ~= ""
end)
