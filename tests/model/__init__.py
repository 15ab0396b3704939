"""The real app, driven beside a small model of the player's record. Begin with `model.py`."""
