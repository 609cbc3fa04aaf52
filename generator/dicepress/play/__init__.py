"""Dice, players, transcripts, example search, solver and simulation. Knows no game. Private."""
