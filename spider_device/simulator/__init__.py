"""A window that stands in for a board: its pixels, in a drawn handheld."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# The desktop's name for the program, which pygame would take from the script's as it is imported.
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "spider-device")
os.environ.setdefault("SDL_VIDEO_WAYLAND_WMCLASS", "spider-device")
