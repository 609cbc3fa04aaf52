"""Compares two output folders, and packs the pieces to reprint. Private."""
