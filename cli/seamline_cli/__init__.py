"""The `seamline` command: a thin layer over the library."""
