"""Learn to play: the lessons, and the pages to look things up in."""
