"""The command line, and how it starts a visit."""
