-- What Neovim draws in the tutorial's words.c, which looks up 300,000 words.
vim.cmd("filetype on")
vim.cmd("edit words.c")

-- The text that is drawn at a line, apart from the buffer's own.
local function drawn(line)
  vim.cmd("redraw!")
  local texts = {}
  local marks = vim.api.nvim_buf_get_extmarks(0, -1, { line - 1, 0 }, { line - 1, -1 }, { details = true })
  for _, mark in ipairs(marks) do
    for _, chunk in ipairs(mark[4].virt_text or (mark[4].virt_lines or {})[1] or {}) do
      table.insert(texts, chunk[1])
    end
  end
  return table.concat(texts)
end

local function expect(pattern, text)
  local line = vim.fn.search(pattern, "cw")
  local found = vim.wait(30000, function()
    return drawn(line):find(text, 1, true) ~= nil
  end, 50)
  assert(found, ("line %d has '%s', without '%s'"):format(line, drawn(line), text))
  print(("%d: %s\n"):format(line, drawn(line)))
end

expect("void count_word", "300,000 calls")
expect("buckets\\[hash(word)", "300,000 calls")

vim.api.nvim_buf_set_lines(0, 0, 0, false, { "// é", "// and more" })
vim.cmd("normal! gg")
vim.fn.search("uses++")
vim.cmd("normal! A // edited")
expect("void count_word", "edited since")
expect("buckets\\[hash(word)", "300,000 calls")

local opened
vim.ui.open = function(address)
  opened = address
  return { wait = function() return { code = 0 } end }
end
vim.ui.select = function(items, _, choose)
  choose(items[2], 2)
end
vim.fn.search("void count_word", "cw")
vim.lsp.codelens.run()
assert(vim.wait(30000, function() return opened ~= nil end), "the lens opened nothing")
assert(opened:match("^http://127.0.0.1:%d+/%x+/#backtraces=count_word"), opened)
