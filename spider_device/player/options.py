"""The choices under Options."""

from typing import NamedTuple

from spider_device.engine.game import SCORING_SYSTEMS

DECKS = ("four_colour", "red_black")
LEVELS = ("any", "easy", "normal", "hard")


class Options(NamedTuple):
    scoring: str = "timed"
    deck: str = "four_colour"
    brightness: int = 100
    # None follows the locale, or the board, until the player chooses.
    language: str | None = None
    skipping: bool | None = None
    winnable: bool = True
    stacks: bool = False
    motion: bool = True
    quick: bool = True
    # The score and the clock are shown.
    figures: bool = True
    # Of a random deal. It is chosen under New game.
    level: str = "any"

    def changed(self, name: str, value: object) -> "Options":
        return Options._make((self._asdict() | {name: value}).values())


CHOICES: dict[str, tuple[object, ...]] = {
    "scoring": SCORING_SYSTEMS,
    "deck": DECKS,
    "level": LEVELS,
    "brightness": (20, 40, 60, 80, 100),
    **dict.fromkeys(
        ("skipping", "winnable", "stacks", "motion", "quick", "figures"), (False, True)
    ),
}
