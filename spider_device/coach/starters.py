"""Deals that are proven already, for when none has been proven on this device yet."""

# They are the benchmark's deals, so `spider-device bench solver` proves them again.
NUMBERS = range(1001, 1201)
_UNPROVEN: dict[int, set[int]] = {1: set(), 2: set(), 4: set()}


def starter(suits: int, chance: int) -> int:
    numbers = [number for number in NUMBERS if number not in _UNPROVEN[suits]]
    return numbers[chance % len(numbers)]
