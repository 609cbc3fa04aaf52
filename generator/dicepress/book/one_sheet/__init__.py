"""A game on one sheet: its chapter's rules, an example, and a board for coins and a pencil."""
