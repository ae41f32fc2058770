"""The one checker behind the command line, the library and the server."""
