"""Opens a project: its kit, games, settings and plugins. Private."""
