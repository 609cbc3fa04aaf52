"""Jinja in a sandbox: it runs no code, reads only the project, and stops a runaway. Private."""
