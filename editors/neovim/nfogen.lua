local client
vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = { "*.nml", "*.pnml", "*.lng" },
  callback = function(file)
    client = client or vim.lsp.start_client({ name = "nfogen", cmd = { "nfogen", "lsp" } })
    vim.lsp.buf_attach_client(file.buf, client)
    vim.bo[file.buf].omnifunc = "v:lua.vim.lsp.omnifunc"
  end,
})
