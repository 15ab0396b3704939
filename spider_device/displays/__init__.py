"""Where frames go. Displays know nothing of cards."""
