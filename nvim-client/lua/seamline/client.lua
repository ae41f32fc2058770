-- Talking to the server on behalf of the current buffer.
local M = {}

local PATIENCE_MS = 30000
local TABULAR = { words = true, sentences = true, aligned = true, review = true }

--- The title of each job in progress, by its token.
local jobs = {}

function M.report(message, level)
  vim.notify("Seamline: " .. message, level or vim.log.levels.ERROR)
end

local function is_file(buffer)
  return vim.api.nvim_buf_is_loaded(buffer)
    and vim.api.nvim_buf_get_name(buffer) ~= ""
    and vim.bo[buffer].buftype == ""
end

--- The server, started if need be and attached to this buffer, whatever its file type.
---@return vim.lsp.Client
function M.get()
  if not is_file(0) then
    error("open a file first; a new buffer needs a name", 0)
  end
  local config = vim.lsp.config.seamline
  if type(config.cmd) == "table" and vim.fn.executable(config.cmd[1]) == 0 then
    error(("cannot run %s; see :checkhealth seamline"):format(config.cmd[1]), 0)
  end
  local id = vim.lsp.start(config, { reuse_client = config.reuse_client })
  local client = id and vim.lsp.get_client_by_id(id)
  vim.wait(PATIENCE_MS, function()
    return not client or client.initialized or client:is_stopped()
  end)
  if not (client and client.initialized) then
    error("the server did not start; see :checkhealth seamline", 0)
  end
  return client
end

--- The cursor as an LSP position, in the encoding that the server chose.
function M.position()
  return vim.lsp.util.make_position_params(0, M.get().offset_encoding).position
end

--- Asks and waits, so that the keys typed next act on the result. No buffer is named, because
--- Neovim then sends the pending edits of every buffer first.
function M.ask(method, params)
  local reply, failure = M.get():request_sync(method, params, PATIENCE_MS)
  if not reply or reply.err then
    error(reply and reply.err.message or ("no answer from the server: " .. tostring(failure)), 0)
  end
  return reply.result
end

function M.execute(command, argument)
  return M.ask("workspace/executeCommand", { command = command, arguments = { argument } })
end

--- Starts a command that may take long or ask a question.
function M.launch(command, argument)
  local params = { command = command, arguments = { argument } }
  M.get():request("workspace/executeCommand", params, function(failure)
    if failure then
      M.report(failure.message)
    end
  end)
end

function M.cancel()
  for _, client in ipairs(vim.lsp.get_clients({ name = "seamline" })) do
    for token in pairs(jobs) do
      client:notify("window/workDoneProgress/cancel", { token = token })
    end
  end
end

function M.restart()
  for _, client in ipairs(vim.lsp.get_clients({ name = "seamline" })) do
    client:stop(true)
  end
  jobs = {}
  -- A server that crashed has left its buffers, so they are found by type and kind.
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    local served = vim.list_contains(vim.lsp.config.seamline.filetypes, vim.bo[buffer].filetype)
    if is_file(buffer) and (served or vim.b[buffer].seamline_kind) then
      vim.api.nvim_buf_call(buffer, M.get)
    end
  end
end

function M.on_status(status)
  local buffer = vim.uri_to_bufnr(status.uri)
  local kind = status.kind ~= vim.NIL and status.kind or nil
  vim.b[buffer].seamline_kind = kind
  if TABULAR[kind] then
    vim.bo[buffer].expandtab = false
    vim.bo[buffer].softtabstop = 0
  elseif kind == "trees" and vim.bo[buffer].filetype == "json" then
    vim.bo[buffer].filetype = "jsonl"
  end
end

function M.on_progress(client_id, params)
  local client = vim.lsp.get_client_by_id(client_id)
  if not client or client.name ~= "seamline" then
    return
  end
  local value = params.value
  jobs[params.token] = value.kind ~= "end" and (value.title or jobs[params.token]) or nil
  local title = jobs[params.token]
  local text = title and ("%s: %s"):format(title, value.message or "started") or ""
  -- A message wider than the command line would stop for a key press.
  vim.api.nvim_echo({ { vim.fn.strcharpart(text, 0, vim.v.echospace) } }, false, {})
end

return M
