"""Reads and saves a project's files. Errors carry file and line. Private."""
