"""Packs every part's pieces by stock and game, for kit.pdf and components.pdf."""
