"""Paper, fonts, text, SVG, imposition, PDF, exports and preflight. Knows no game. Private."""
