"""Hints from the face-up cards, and a solver that sees them all. Standard library only."""
