---@type vim.lsp.Config
return {
  cmd = { "seamline", "server" },
  -- The server may start in a project whose own files would shadow its workers' modules.
  cmd_env = { PYTHONSAFEPATH = "1" },
  filetypes = { "tsv", "json", "jsonl", "text" },
  root_markers = { "seamline.toml", "pyproject.toml", ".git" },
  init_options = { status = true },
  -- Have diagnostics pushed. Neovim 0.11 pulls them only after an edit, and would miss those that
  -- change with the settings, the kind or another file.
  capabilities = { textDocument = { diagnostic = vim.NIL } },
  -- One server for all projects: the two sides of a corpus may lie under different roots, and
  -- the server finds each file's settings by itself.
  reuse_client = function(client, config)
    return client.name == config.name and not client:is_stopped()
  end,
  handlers = {
    ["seamline/status"] = function(_, status)
      require("seamline.client").on_status(status)
    end,
    ["window/showMessage"] = function(_, shown)
      local level = ({ "ERROR", "WARN" })[shown.type] or "INFO"
      require("seamline.client").report(shown.message, vim.log.levels[level])
    end,
  },
}
