"""Reads and saves a project's files. Errors carry file and line.

Private: only the names in `dicepress.__all__` are public.
"""
