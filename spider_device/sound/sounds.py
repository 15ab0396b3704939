"""What can be heard."""

from collections.abc import Callable, Sequence
from enum import StrEnum


class Sound(StrEnum):
    """The name of a sound, which a screen returns as an effect.

    A script prints these names, so they never change.
    """

    LIFT = "lift"
    PUT = "put"
    REFUSE = "refuse"
    TURN = "turn"
    DEAL = "deal"
    RUN = "run"
    UNDO = "undo"
    WIN = "win"


# A function that plays the sounds of one press, loud or not, and returns without waiting.
PlaySounds = Callable[[Sequence[Sound], bool], None]
