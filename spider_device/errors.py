"""Faults that the user can put right, and help with wording their messages."""

import os
import sys
from collections.abc import Iterable

# Of what the user typed, no more than this many characters are shown or compared.
_LONGEST_TYPED = 40
_WRITE_THE_CARD_AGAIN = "write the image to the card again, and if that is no help, report this"


class UserError(Exception):
    """A fault that the user can put right. Its message is one line with the cause and the cure."""


class HardwareError(UserError):
    """The panel, the bus or a pin can't be used."""


def cure(with_a_shell: str, on_the_card: str = _WRITE_THE_CARD_AGAIN) -> str:
    """Return the advice that fits this system. The card image has no shell to run a command in."""
    return on_the_card if os.environ.get("SPIDER_CARD") else with_a_shell


def log(message: object) -> None:
    """Write one line to standard error, which is the journal under systemd."""
    one_line = " ".join(str(message).splitlines())
    print("spider-device:", one_line, file=sys.stderr, flush=True)


def quote(value: object) -> str:
    """Return what the user typed in quotes, short and on one line."""
    text = repr(value)
    if len(text) <= _LONGEST_TYPED:
        return text
    return text[: _LONGEST_TYPED - len("...")] + "..."


def nearest(word: str, choices: Iterable[str]) -> str:
    """Return the choice that is spelled most like the word, however little that is."""
    # Only an error message needs it, so a start does without.
    from difflib import SequenceMatcher

    word = word[:_LONGEST_TYPED].lower()
    return max(choices, key=lambda choice: SequenceMatcher(None, word, choice.lower()).ratio())


def slip_of(word: str, choices: Iterable[str]) -> str | None:
    """Return the choice that the word is likely a misspelling of, or None.

    Other digits are no slip: they name other hardware.
    """
    typed_digits = _digits(word)
    candidates = [name for name in choices if not typed_digits or _digits(name) == typed_digits]
    if not candidates:
        return None
    best = nearest(word, candidates)
    letters = set(best)
    shared = letters & set(word.lower())
    return best if len(shared) > len(letters) // 2 else None


def _digits(name: str) -> list[str]:
    """Return the digits in a name, sorted, so that swapping two of them counts as a slip."""
    return sorted(filter(str.isdigit, name))
