"""Edges into presses: debounce, hold and repeat. It is told the time, and reads no clock."""

from collections.abc import Callable, Collection, Mapping

from spider_device.buttons import DIRECTIONS, Press

SETTLE = 0.015
HOLD = 0.5
REPEAT_AFTER = 0.25
REPEAT_EVERY = 0.11
# No faster than e-ink can show it, or the cursor would overshoot unseen.
REPEAT_EVERY_ON_EINK = 0.45


class _Contact:
    def __init__(self, button: str, now: float) -> None:
        self.button = button
        self.last_edge = now
        self.open = self.settled = False
        # When it next repeats or becomes a long press.
        self.due: float | None = None
        # A button with a long press acts on release.
        self.undecided = False


class Debouncer:
    """A press counts at its first edge, for no lag. A release counts once it has settled."""

    def __init__(
        self,
        buttons: Mapping[int, str],
        long: Collection[str],
        is_down: Callable[[int], bool],
        *,
        eink: bool = False,
        settle: float = SETTLE,
    ) -> None:
        self._buttons, self._long, self._is_down = buttons, long, is_down
        self._repeat_every = REPEAT_EVERY_ON_EINK if eink else REPEAT_EVERY
        self._settle_time = settle
        self._contacts: dict[int, _Contact] = {}
        self._presses: list[Press] = []

    def edge(self, key: int, down: bool, now: float) -> None:
        self._settle(now)
        contact = self._contacts.get(key)
        if contact:
            # The kernel reads the level after the edge, so a bounce can say "down" twice.
            contact.open, contact.last_edge, contact.settled = not down, now, False
        elif down:
            self._close(key, now)

    def presses(self, now: float) -> list[Press]:
        # Once a contact is quiet, its level outranks its last edge.
        for key, contact in self._contacts.items():
            if not contact.settled and now >= contact.last_edge + self._settle_time:
                contact.open, contact.settled = not self._is_down(key), True
        self._settle(now)
        for key, contact in list(self._contacts.items()):
            if contact.open or contact.due is None or now < contact.due:
                continue
            if not self._is_down(key):
                self._release(key, contact.last_edge)
            elif contact.undecided:
                self._decide(contact, long=True)
            else:
                self._presses.append(Press(contact.button, repeat=True))
                contact.due = now + self._repeat_every
        presses, self._presses = self._presses, []
        return presses

    def deadline(self) -> float | None:
        """When `presses` may next have something new without an edge."""
        times = [
            c.due if c.settled else c.last_edge + self._settle_time for c in self._contacts.values()
        ]
        return min((time for time in times if time is not None), default=None)

    def _close(self, key: int, now: float) -> None:
        # Fingers roll from one button to the next: the earlier press comes first, and ends.
        for other in self._contacts.values():
            if other.undecided:
                self._decide(other, long=False)
            other.due = None
        contact = self._contacts[key] = _Contact(self._buttons[key], now)
        if contact.button in self._long:
            contact.undecided, contact.due = True, now + HOLD
            return
        self._presses.append(Press(contact.button))
        if contact.button in DIRECTIONS:
            contact.due = now + max(REPEAT_AFTER, self._repeat_every)

    def _settle(self, now: float) -> None:
        for key, contact in list(self._contacts.items()):
            if contact.open and now >= contact.last_edge + self._settle_time:
                self._release(key, contact.last_edge)

    def _release(self, key: int, when: float) -> None:
        contact = self._contacts.pop(key)
        if contact.undecided:
            self._decide(contact, long=contact.due is not None and when >= contact.due)

    def _decide(self, contact: _Contact, *, long: bool) -> None:
        self._presses.append(Press(contact.button, long=long))
        contact.undecided, contact.due = False, None
