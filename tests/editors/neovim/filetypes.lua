-- Dataset names reach the server, and source code keeps its own file type.
local t = require("steps")

vim.lsp.enable("seamline", false)
local expected = {
  ["a.predictions"] = "tsv",
  ["B.TSV"] = "tsv",
  ["B.JSON"] = "json",
  ["a.vocab"] = "text",
  ["train.en"] = "text",
  ["train.de"] = "text",
  ["train.es"] = "text",
  ["train.cs"] = "text",
  ["train.py"] = "python",
  ["Program.cs"] = "cs",
  ["test.ml"] = "ocaml",
  ["notes.xyzzy"] = "",
}
for name in pairs(expected) do
  vim.fn.writefile({ "Some words." }, name)
end
vim.fn.writefile({ "#!/bin/sh" }, "run.de")
expected["run.de"] = "sh"

for name, filetype in pairs(expected) do
  vim.cmd.edit(name)
  t.same({ name, vim.bo.filetype }, { name, filetype })
end
