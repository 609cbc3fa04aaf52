"""Lays out the rulebook, the reference cards and the print guide.

Private: only the names in `dicepress.__all__` are public.
"""
