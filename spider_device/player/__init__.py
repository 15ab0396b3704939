"""What belongs to one player, as plain data: games and options."""
