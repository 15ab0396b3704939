"""The big table: the same views, drawn smoothly at a window's size. No handheld imports it."""
