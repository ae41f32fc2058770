if vim.g.loaded_seamline then
  return
end
vim.g.loaded_seamline = true

if vim.fn.has("nvim-0.11") == 0 then
  vim.notify("Seamline needs Neovim 0.11 or later.", vim.log.levels.ERROR)
  return
end

require("seamline.filetypes").register()

vim.api.nvim_create_user_command("Seamline", function(command)
  require("seamline.commands").run(command.fargs)
end, {
  nargs = "+",
  bar = true,
  desc = "Check, align and review datasets",
  complete = function(lead, line, column)
    return require("seamline.commands").complete(lead, line:sub(1, column))
  end,
})

for _, name in ipairs({
  "next",
  "previous",
  "move-up",
  "move-down",
  "merge",
  "split",
  "confirm",
  "confirm-above",
  "realign",
}) do
  vim.keymap.set("n", ("<Plug>(seamline-%s)"):format(name), ("<Cmd>Seamline %s<CR>"):format(name))
end

vim.api.nvim_create_autocmd("LspProgress", {
  group = vim.api.nvim_create_augroup("seamline", {}),
  callback = function(event)
    require("seamline.client").on_progress(event.data.client_id, event.data.params)
  end,
})

vim.lsp.enable("seamline")
