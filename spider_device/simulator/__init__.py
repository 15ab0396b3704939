"""A window that stands in for a board: its pixels, and only its buttons."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
