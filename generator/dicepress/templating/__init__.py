"""Jinja, fenced in: it runs no code, reads only the project, and stops when it runs away."""
