"""A game played by people in the terminal. Private."""
