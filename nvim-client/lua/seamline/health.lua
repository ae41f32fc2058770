-- :checkhealth seamline
local M = {}

local INSTALL = {
  "Install Seamline with `pipx install .` in a clone of its repository,",
  "or name the program: vim.lsp.config('seamline', { cmd = { '/path/to/seamline', 'server' } })",
}

local function check_program(cmd)
  if vim.fn.executable(cmd[1]) == 0 then
    return vim.health.error(("Cannot run `%s`"):format(cmd[1]), table.concat(INSTALL, "\n"))
  end
  local probe = vim.list_extend(vim.list_slice(cmd, 1, #cmd - 1), { "--version" })
  local done = vim.system(probe, { text = true }):wait(60000)
  local version = (done.stdout or ""):match("^seamline %S+")
  if version then
    vim.health.ok(("%s at %s"):format(version, vim.fn.exepath(cmd[1])))
  else
    local message = ("`%s` did not name a Seamline version\n%s"):format(
      table.concat(probe, " "),
      done.stderr or ""
    )
    vim.health.error(message, table.concat(INSTALL, "\n"))
  end
end

function M.check()
  vim.health.start("Seamline")
  if vim.fn.has("nvim-0.11") == 0 then
    return vim.health.error("Seamline needs Neovim 0.11 or later")
  end
  if not vim.g.loaded_seamline then
    vim.health.error("The plugin is not loaded", "Run :runtime plugin/seamline.lua")
  end
  local cmd = vim.lsp.config.seamline.cmd
  if type(cmd) == "table" then
    check_program(cmd)
  end
  for _, client in ipairs(vim.lsp.get_clients({ name = "seamline" })) do
    for buffer in pairs(client.attached_buffers) do
      local kind = vim.b[buffer].seamline_kind or "not a dataset"
      vim.health.info(("%s: %s"):format(vim.fn.bufname(buffer), kind))
    end
  end
  vim.health.info("The server's errors go to " .. vim.lsp.log.get_filename())
end

return M
