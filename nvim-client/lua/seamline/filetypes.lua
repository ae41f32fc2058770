-- File types for the dataset names that Neovim does not know, or mistakes for source code.
local M = {}

local SUFFIXES = {
  tsv = "tsv",
  predictions = "tsv",
  gold = "tsv",
  json = "json",
  jsonl = "jsonl",
  txt = "text",
  vocab = "text",
  src = "text",
  tgt = "text",
  trg = "text",
}

--- Language codes that Neovim reads as a programming language: `train.es` is not JavaScript.
local CLAIMED_CODES = [[am as bs cs el es eu gd ha ht hy ig it kk la lo lt mg mk ml ms my nb or pl
  ps pt ru sa sd si sl sv sw ti tk tl tr zu]]
--- Such a file counts as text when one of these lies beside it.
local COMMON_PARTNERS = { "en", "de", "fr", "zh" }

local function beside_a_translation(path)
  local stem = vim.fn.fnamemodify(path, ":r")
  local found = vim.iter(COMMON_PARTNERS):any(function(code)
    return vim.uv.fs_stat(stem .. "." .. code) ~= nil
  end)
  return found and "text" or nil
end

--- For a name that nothing else claimed: a dataset suffix in any case, or a language code.
local function by_suffix(_, buffer, suffix)
  local is_script = buffer > 0 and vim.startswith(vim.fn.getbufoneline(buffer, 1), "#!")
  return SUFFIXES[suffix:lower()] or (#suffix == 2 and not is_script and "text" or nil)
end

function M.register()
  local patterns = { [".*%.(%a+)"] = { by_suffix, { priority = -math.huge } } }
  for code in CLAIMED_CODES:gmatch("%a+") do
    patterns[".*%." .. code] = beside_a_translation
  end
  vim.filetype.add({ pattern = patterns })
end

return M
