"""The rulebook as one web page, from the same blocks as the PDF."""
