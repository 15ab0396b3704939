"""Deals that are proven already, for when none has been proven on this device yet."""

# They are the benchmark's deals, so `spider-device bench solver` proves them again.
NUMBERS = range(1001, 1201)
# Suits and number. The solver gives up on it; 1088 and 1101 only need more than the bench's time.
_UNPROVEN = {(4, 1131)}


def starter(suits: int, chance: int) -> int:
    numbers = [number for number in NUMBERS if (suits, number) not in _UNPROVEN]
    return numbers[chance % len(numbers)]
