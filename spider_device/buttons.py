"""The words that boards, inputs and screens share."""

from collections.abc import Mapping
from typing import NamedTuple

BUTTONS = ("left", "right", "up", "down", "select", "back", "deal", "hint", "menu")
DIRECTIONS = BUTTONS[:4]
REQUIRED = ("left", "right", "select", "back")


class Press(NamedTuple):
    button: str
    long: bool = False
    repeat: bool = False
    # When the finger came down, on the source's clock. A script's presses have no time.
    at: float | None = None

    @property
    def opens_menu(self) -> bool:
        """From any other screen, it goes straight back to the table."""
        return self.button == "menu" or (self.button == "back" and self.long)


class Pad:
    """A board's buttons, with the label printed beside each."""

    def __init__(self, labels: Mapping[str, str]) -> None:
        self.labels = dict(labels)
        self.has_arrows = "up" in labels and "down" in labels
        # A button with a long press acts on release, so only those that need one have it.
        self.long = {"back", "menu"} & set(labels)
        if "hint" not in labels or not self.has_arrows:
            self.long.add("select")

    def __contains__(self, button: str) -> bool:
        return button in self.labels
