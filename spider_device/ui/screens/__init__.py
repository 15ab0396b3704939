"""The table, the menus and the endings."""
