"""For contributors. None of it is installed."""
