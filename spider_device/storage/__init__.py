"""A player's data on disk, safe from power cuts. docs/saves.md has the format."""
