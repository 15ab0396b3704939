"""A player's data on disk, safe from power cuts. docs/formats.md has the format."""
