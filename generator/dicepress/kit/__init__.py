"""The build: a project in, files and a manifest out. Private."""
