"""Trains the hints' networks by self-play, on the game's own search. See docs/coach.md."""
