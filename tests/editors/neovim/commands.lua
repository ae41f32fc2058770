-- The subcommands that the main story does not reach, and mistakes in typing them.
local t = require("steps")

t.same(vim.fn.getcompletion("Seamline con", "cmdline"), { "confirm", "confirm-above" })
t.same(vim.fn.getcompletion("Seamline export t", "cmdline"), { "tmx", "tsv" })
t.same(vim.fn.getcompletion("Seamline align corpus/t", "cmdline"), { "corpus/target_corpus.txt" })
t.contains(t.answer("Seamline fix"), "open a file first")
t.contains(t.answer("Seamline alin"), "alin is not one of align, ")
t.contains(t.answer("Seamline export pdf"), "pdf is not one of tmx, ")
t.contains(t.answer("Seamline align no.en no.de"), "cannot read no.en")
t.contains(t.answer("Seamline merge 2"), "too many arguments")

vim.o.expandtab = true
t.open("eng.word.dev.tsv", "words")
t.same(vim.bo.expandtab, false)
vim.cmd("Seamline fix")
t.contains(t.text(), "un @@kind @@ness")
t.contains(t.answer("Seamline tree"), "no valid tree")
t.contains(t.answer("Seamline next"), "review")

vim.fn.writefile({ "cats\tcat @@s", "dogs\tdog @@s" }, "gold pets.tsv")
vim.fn.writefile({ "cats\tcat @@s", "dogs\tdogs" }, "pets.predictions")
t.open("pets.predictions", "words")
t.contains(t.answer([[Seamline score gold\ pets.tsv]]), "57.14")

vim.fn.writefile({ "cat", "cat" }, "words.lua")
vim.cmd.edit("words.lua")
t.same(vim.lsp.get_clients({ bufnr = 0 }), {})
vim.cmd("Seamline kind vocab")
t.wait("the duplicate", function()
  return vim.diagnostic.get(0, { lnum = 1 })[1]
end)
vim.cmd("Seamline kind none")
t.wait("silence", function()
  return #vim.diagnostic.get(0) == 0 and vim.b.seamline_kind == nil
end)

local record = '{"sentence": "😀 a cat", "constituency_tree_encoding": "1,2,3,0,3,4", "label": 1}'
vim.fn.writefile({ record, record }, "pets_train.json")
t.open("pets_train.json", "trees")
t.same(vim.bo.filetype, "jsonl")
vim.cmd("Seamline tree")
t.contains(t.float(), "😀")

vim.fn.writefile({ "A.\tX.\t0.99", "B. ~~~ C.\tY. ~~~ Z.\t0.01", "D.\tW.\t0.99" }, "a.review.tsv")
t.open("a.review.tsv", "review")
t.press("<Plug>(seamline-next)")
t.same(vim.fn.line("."), 2)
t.press("G<Plug>(seamline-previous)")
t.same(vim.fn.line("."), 2)
t.press("<Plug>(seamline-split)")
t.contains(t.text(), "\nC.\tZ.")
t.find("Z.")
t.press("<Plug>(seamline-move-up)")
t.contains(t.text(), "\nB.\tY. ~~~ Z.")
t.press("G<Plug>(seamline-confirm-above)")
t.contains(t.answer("Seamline next"), "no doubtful row")

local before = vim.lsp.get_clients({ name = "seamline" })[1].id
vim.b.seamline_kind = nil
vim.cmd("Seamline restart")
t.wait("a new server", function()
  local clients = vim.lsp.get_clients({ name = "seamline" })
  return #clients == 1 and clients[1].id ~= before and vim.b.seamline_kind == "review"
end)

local long = vim.fn.map(vim.fn.range(100000), '"Sentence " .. v:val')
vim.fn.writefile(long, "long.en")
vim.fn.writefile(long, "long.de")
local stage
vim.api.nvim_create_autocmd("LspProgress", {
  callback = function(event)
    stage = event.data.params.value.kind
  end,
})
vim.cmd("Seamline align long.en long.de")
t.wait("the job", function()
  return stage
end)
vim.cmd("Seamline cancel")
t.wait("the job's end", function()
  return stage == "end"
end)

vim.fn.rename("corpus", "my corpus")
vim.cmd([[Seamline align my\ corpus/source_corpus.txt my\ corpus/target_corpus.txt]])
t.wait("the review", function()
  return t.text():find("Why do they come here?\tWarum", 1, true)
end)
t.same(vim.fn.glob("long*.review.tsv"), "")
