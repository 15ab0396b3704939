"""Touch panels: a driver for each chip, the thread that reads one, and what makes a stroke."""
