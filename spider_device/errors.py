"""Faults that the user can put right."""

import sys
from collections.abc import Iterable


class UserError(Exception):
    """Its message is one line with the cause and the cure."""


class HardwareError(UserError):
    """The panel, the bus or a pin can't be used."""


def log(message: object) -> None:
    """One line on standard error, which is the journal under systemd."""
    print("spider-device:", " ".join(str(message).splitlines()), file=sys.stderr, flush=True)


def quote(value: object) -> str:
    """Show what the user typed, short and on one line."""
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."


def nearest(word: str, choices: Iterable[str]) -> str:
    # Only an error message needs it, so a start does without.
    from difflib import SequenceMatcher

    word = word[:40].lower()
    return max(choices, key=lambda choice: SequenceMatcher(None, word, choice.lower()).ratio())


def slip_of(word: str, choices: Iterable[str]) -> str | None:
    """The choice that was meant. Other digits are no slip: they name other hardware."""

    def digits(name: str) -> list[str]:
        return sorted(filter(str.isdigit, name))

    alike = [choice for choice in choices if digits(word) in ([], digits(choice))]
    near = nearest(word, alike) if alike else ""
    return near if len(set(near) & set(word.lower())) > len(set(near)) // 2 else None
