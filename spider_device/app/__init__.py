"""The running game: screens, clock, saving and drawing, behind one loop."""
