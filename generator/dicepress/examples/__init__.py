"""Played games narrated in words: transcripts and worked examples. Private."""
