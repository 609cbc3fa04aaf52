"""The keys that each kind of piece takes in `pieces.toml`, and their checked values."""
