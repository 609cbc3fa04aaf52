"""Played games narrated in words: transcripts and worked examples.

Private: only the names in `dicepress.__all__` are public.
"""
