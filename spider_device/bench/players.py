"""Players for the review to judge."""

import random

from spider_device.coach import hints
from spider_device.coach.obvious import tempting_moves
from spider_device.coach.sight import look_at
from spider_device.engine import DEAL, Game

# How often a casual player takes some other tempting move, and deals with one still there.
_WHIM, _HASTE = 0.3, 0.03


def greedy(game: Game) -> Game:
    """Play the game out by the obvious move, every time."""
    return _play_out(game, random.Random(0), whim=0, haste=0)


def casual(game: Game) -> Game:
    """Play the game out by moves that look good, with a slip now and then."""
    return _play_out(game, random.Random(game.number), _WHIM, _HASTE)


def advised(game: Game, most_moves: int) -> Game:
    """Play on by the hints, until the game has so many moves."""
    for _ in hints.follow(game):
        if len(game.moves) >= most_moves:
            break
    return game


def _play_out(game: Game, randomness: random.Random, whim: float, haste: float) -> Game:
    while (moves := tempting_moves(look_at(game.table))) or game.table.stock:
        if game.table.stock and (not moves or randomness.random() < haste):
            game.play(DEAL)
        else:
            game.play(randomness.choice(moves) if randomness.random() < whim else moves[0])
    return game
