"""Sandboxed Jinja: it runs no code, reads only the project, and has size and time limits."""
