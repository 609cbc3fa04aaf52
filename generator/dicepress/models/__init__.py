"""Card models: their nets, their pictures and their building steps. Private."""
