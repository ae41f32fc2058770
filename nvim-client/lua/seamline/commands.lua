-- The subcommands of :Seamline. Each hands its job to the server.
local client = require("seamline.client")

local M = {}

local FORMATS = { "tmx", "tsv", "moses", "jsonl", "beads", "ladder", "html" }
local KINDS =
  { "words", "sentences", "trees", "vocab", "corpus", "aligned", "review", "none", "detect" }

---@class seamline.Subcommand
---@field run fun(first?: string, second?: string)
---@field files? integer How many file names it takes at most.
---@field choices? string[] The values of its one argument, which is asked for when left out.

local function here()
  return vim.uri_from_bufnr(0)
end

local function review(action, send)
  return {
    run = function()
      local argument = vim.tbl_extend("error", client.position(), { uri = here() })
      argument.action = action
      send("seamline.review", argument)
    end,
  }
end

local function jump(direction)
  return {
    run = function()
      local overview = client.ask("seamline/reviewOverview", { uri = here() })
      local lines = direction > 0 and overview.doubtful or vim.fn.reverse(overview.doubtful)
      local current = vim.fn.line(".") - 1
      local found = vim.iter(lines):find(function(line)
        return (line - current) * direction > 0
      end) or lines[1]
      if found then
        vim.cmd.normal({ (found + 1) .. "G", bang = true })
      else
        client.report("no doubtful row is left", vim.log.levels.INFO)
      end
    end,
  }
end

local function file(name)
  return name and vim.uri_from_fname(vim.fn.fnamemodify(name, ":p"))
end

local function align(first, second)
  if second then
    local source = vim.fn.fnamemodify(first, ":p")
    if vim.fn.filereadable(source) == 0 then
      error("cannot read " .. first, 0)
    end
    vim.cmd("drop " .. vim.fn.fnameescape(source))
  end
  client.launch("seamline.align", { source = here(), target = file(second or first) })
end

local function show_tree()
  local params = { textDocument = { uri = here() }, position = client.position() }
  local tree = client.ask("seamline/tree", params)
  if not tree then
    error("there is no valid tree encoding on this line", 0)
  end
  local options = { wrap = false, border = "rounded", focus_id = "seamline/tree" }
  vim.lsp.util.open_floating_preview(vim.split(tree.text, "\n"), "", options)
end

---@type table<string, seamline.Subcommand>
local SUBCOMMANDS = {
  align = { files = 2, run = align },
  export = {
    choices = FORMATS,
    run = function(format)
      client.launch("seamline.export", { uri = here(), format = format })
    end,
  },
  score = {
    files = 1,
    run = function(gold)
      client.launch("seamline.score", { uri = here(), gold = file(gold) })
    end,
  },
  fix = {
    run = function()
      client.execute("seamline.fixAll", { uri = here() })
    end,
  },
  kind = {
    choices = KINDS,
    run = function(kind)
      kind = kind == "detect" and vim.NIL or kind
      client.execute("seamline.setKind", { uri = here(), kind = kind })
    end,
  },
  tree = { run = show_tree },
  cancel = { run = client.cancel },
  restart = { run = client.restart },
  next = jump(1),
  previous = jump(-1),
  ["move-up"] = review("moveUp", client.execute),
  ["move-down"] = review("moveDown", client.execute),
  merge = review("merge", client.execute),
  split = review("split", client.execute),
  confirm = review("confirm", client.execute),
  ["confirm-above"] = review("confirmAbove", client.execute),
  realign = review("realign", client.launch),
}

local NAMES = vim.fn.sort(vim.tbl_keys(SUBCOMMANDS))

local function expect(value, choices)
  if not vim.list_contains(choices, value) then
    error(("%s is not one of %s"):format(value, table.concat(choices, ", ")), 0)
  end
end

local function dispatch(name, ...)
  expect(name, NAMES)
  local subcommand = SUBCOMMANDS[name]
  local given = select("#", ...)
  if given > (subcommand.files or subcommand.choices and 1 or 0) then
    error(("too many arguments; see :help :Seamline-%s"):format(name), 0)
  end
  if subcommand.choices and given == 0 then
    return vim.ui.select(subcommand.choices, { prompt = "Seamline " .. name }, function(choice)
      return choice and M.run({ name, choice })
    end)
  end
  if subcommand.choices then
    expect(..., subcommand.choices)
  end
  subcommand.run(...)
end

---@param words string[]
function M.run(words)
  local ok, failure = pcall(dispatch, unpack(words))
  if not ok then
    client.report(failure)
  end
end

---@param lead string The word being completed.
---@param line string The command line up to the cursor.
function M.complete(lead, line)
  local name = line:match("Seaml?i?n?e?%s+(%S+)%s")
  local subcommand = SUBCOMMANDS[name] or {}
  if subcommand.files then
    return vim.tbl_map(function(path)
      return vim.fn.escape(path, " \\")
    end, vim.fn.getcompletion(lead, "file"))
  end
  return vim.tbl_filter(function(word)
    return vim.startswith(word, lead)
  end, name and (subcommand.choices or {}) or NAMES)
end

return M
