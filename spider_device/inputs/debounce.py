"""Edges into presses: debounce, slips, hold and repeat. It goes by the times that it is told."""

from collections.abc import Callable, Collection, Mapping

from spider_device.buttons import DIRECTIONS, Press

# A contact that has been quiet this long has stopped bouncing.
SETTLE = 0.015
# A worn one opens for longer in mid-press. No finger lets go and presses again this fast.
CHATTER = 0.045
# The wait to see whether a stick's direction is on its way to a click, or a release is chatter.
SLIP = 0.036
HOLD = 0.5
REPEAT_AFTER = 0.25
REPEAT_EVERY = 0.11
# No faster than e-ink can show it, or the cursor would overshoot unseen.
REPEAT_EVERY_ON_EINK = 0.45
# Held for longer, it is a pocket that holds it.
REPEAT_FOR = 20


class _Contact:
    def __init__(self, button: str, when: float) -> None:
        self.button = button
        self.closed_at = self.last_edge = when
        self.open = self.level_checked = False
        # When it next repeats or becomes a long press.
        self.due: float | None = None
        # It may yet be a long press, and so acts on release.
        self.undecided = False
        # It may yet be the stick rocking on its way in.
        self.slipping = False


class Debouncer:
    """A press counts at its first edge, for no lag, unless it may be a slip or a long press."""

    def __init__(
        self,
        buttons: Mapping[int, str],
        long: Collection[str],
        is_down: Callable[[int], bool | None],
        *,
        eink: bool = False,
        bounces: bool = True,
        stick_click: int | None = None,
    ) -> None:
        """`is_down` gives None when there are edges that `edge` has not yet been told of."""
        self._buttons, self._long, self._is_down = buttons, long, is_down
        self._repeat_every = REPEAT_EVERY_ON_EINK if eink else REPEAT_EVERY
        self._settle, self._chatter = SETTLE * bounces, CHATTER * bounces
        self._slip = SLIP * bounces
        self._click = stick_click if stick_click in buttons else None
        self._contacts: dict[int, _Contact] = {}
        self._presses: list[Press] = []

    def edge(self, key: int, down: bool, when: float) -> None:
        self._pass_time(when)
        if contact := self._contacts.get(key):
            # The kernel reads the level after the edge, so a bounce can say "down" twice.
            contact.open, contact.last_edge, contact.level_checked = not down, when, False
        elif down:
            self._close(key, when)

    def presses(self, now: float) -> list[Press]:
        # Once a contact is quiet, its level outranks its last edge.
        for key, contact in self._contacts.items():
            if not contact.level_checked and now >= contact.last_edge + self._settle:
                if (down := self._is_down(key)) is None:
                    return self._take()
                contact.open, contact.level_checked = not down, True
        self._pass_time(now)
        for key, contact in self._contacts.items():
            if not contact.open and contact.due is not None and now >= contact.due:
                self._held(key, contact, now)
        return self._take()

    def deadline(self) -> float | None:
        """When `presses` may next have something new without an edge."""
        times = []
        for contact in self._contacts.values():
            if not contact.level_checked:
                times.append(contact.last_edge + self._settle)
            if contact.slipping:
                times.append(contact.closed_at + SLIP)
            if contact.open and contact.undecided:
                times.append(contact.last_edge + self._slip)
            if not contact.open and contact.due is not None:
                times.append(contact.due)
        return min(times, default=None)

    def _close(self, key: int, when: float) -> None:
        contact = _Contact(self._buttons[key], when)
        rocks = self._click is not None and key != self._click and contact.button in DIRECTIONS
        others, self._contacts = self._contacts, {**self._contacts, key: contact}
        # The stick is pressed in already, or this is the far corner of a push one way.
        if rocks and any(pin == self._click or other.slipping for pin, other in others.items()):
            return
        # Fingers roll from one button to the next: the earlier press comes first, and ends.
        for other in others.values():
            if other.undecided or (other.slipping and key != self._click):
                self._count(other)
            other.slipping, other.due = False, None
        if contact.button in self._long:
            contact.undecided, contact.due = True, when + HOLD
            return
        if rocks:
            contact.slipping = True
        else:
            self._count(contact)
        if contact.button in DIRECTIONS:
            contact.due = when + max(REPEAT_AFTER, self._repeat_every)

    def _pass_time(self, now: float) -> None:
        for key, contact in list(self._contacts.items()):
            if contact.slipping and now >= contact.closed_at + SLIP:
                self._count(contact)
            if contact.open and contact.undecided and now >= contact.last_edge + self._slip:
                self._count(contact, long=contact.last_edge >= contact.closed_at + HOLD)
            if contact.open and now >= contact.last_edge + self._chatter:
                del self._contacts[key]

    def _held(self, key: int, contact: _Contact, now: float) -> None:
        down = self._is_down(key)
        if down is False:
            # The edge of its release was missed.
            contact.open = True
        elif down and contact.undecided:
            self._count(contact, long=True)
        elif down:
            self._presses.append(Press(contact.button, repeat=True, at=now))
            contact.due = now + self._repeat_every if now < contact.closed_at + REPEAT_FOR else None

    def _count(self, contact: _Contact, *, long: bool = False) -> None:
        self._presses.append(Press(contact.button, long=long, at=contact.closed_at))
        if contact.undecided:
            contact.due = None
        contact.undecided = contact.slipping = False

    def _take(self) -> list[Press]:
        presses, self._presses = self._presses, []
        return presses
