"""The language server, `nfogen lsp`."""
