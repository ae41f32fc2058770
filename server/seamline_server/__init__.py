"""The language server. It alone knows LSP; the features are thin layers over the library."""
