"""What can be heard."""

from collections.abc import Callable, Sequence
from enum import StrEnum


class Sound(StrEnum):
    """A screen returns one as an effect. A script prints these names, so they never change."""

    LIFT = "lift"
    PUT = "put"
    REFUSE = "refuse"
    TURN = "turn"
    DEAL = "deal"
    RUN = "run"
    UNDO = "undo"
    WIN = "win"


# It is given the sounds of one press, and whether they are to be loud. It never waits for them.
PlaySounds = Callable[[Sequence[Sound], bool], None]
