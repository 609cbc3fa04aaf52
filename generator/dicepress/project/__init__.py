"""Opens a project: its kit, games, settings and plugins.

Private: only the names in `dicepress.__all__` are public.
"""
