"""A player's data on disk, safe from power cuts. docs/commands.md has the format."""
