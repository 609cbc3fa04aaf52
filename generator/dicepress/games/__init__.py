"""One pure module for each built-in game. Private."""
