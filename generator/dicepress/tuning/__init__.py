"""Searches a game's settings for the fairest. Private."""
