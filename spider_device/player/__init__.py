"""What belongs to one player: games, options and results. Only `keeper` changes any of it."""
