"""Where presses and time come from. Inputs know nothing of cards."""
