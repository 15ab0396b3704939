"""Boards as data: one TOML profile each, and the config file that overrides them."""
