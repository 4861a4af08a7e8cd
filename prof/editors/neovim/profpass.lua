-- For Neovim 0.12 or later. Copy this to ~/.config/nvim/plugin/.
vim.lsp.config("profpass", {
  cmd = { "prof", "--lsp" },
  filetypes = { "c", "cpp" },
  root_markers = { ".git", "mon.out" },
  on_attach = function(_, buffer)
    vim.lsp.codelens.enable(true, { bufnr = buffer })
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end,
})
vim.lsp.enable("profpass")
