"""Lays out the rulebook, the reference cards and the print guide. Private."""
