"""A game's figures: worked out, cached, shipped and compared. Private."""
