"""Whether the searches run compiled. Run as a program, it fails if they don't."""

from spider_device.coach.core.parts import COMPILED


def describe() -> str:
    """Return which form is in use, in words for the player."""
    if COMPILED:
        return "compiled"
    return "plain Python, so hints are weaker; install again with a C compiler at hand"


if __name__ == "__main__":
    raise SystemExit(0 if COMPILED else 1)
