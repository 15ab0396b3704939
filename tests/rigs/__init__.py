"""What the tests stand on: a player of the real app, and stand-ins for the hardware."""
