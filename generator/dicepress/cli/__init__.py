"""The commands: parse, call, print. Private."""
