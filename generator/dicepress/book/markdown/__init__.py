"""Markdown as people write it, with its common extensions and HTML, read into one tree."""
