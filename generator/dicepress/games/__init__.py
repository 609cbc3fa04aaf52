"""One pure module for each built-in game.

Private: only the names in `dicepress.__all__` are public.
"""
