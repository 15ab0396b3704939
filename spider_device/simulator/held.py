"""The buttons that are down, whether a key, the mouse or a controller holds them."""

from collections.abc import Hashable

from spider_device.boards.board import Board
from spider_device.buttons import BUTTONS, Press
from spider_device.inputs.debounce import Debouncer

_NAMES = (*BUTTONS, "undo", "redo")


class Held:
    def __init__(self, board: Board) -> None:
        self._pad, self._eink = board.pad, board.eink
        self._holders: dict[Hashable, str] = {}
        self.forget()

    @property
    def buttons(self) -> frozenset[str]:
        return frozenset(self._holders.values())

    def forget(self) -> None:
        """Lets go of everything, and makes no press of it."""
        self._holders.clear()
        self._debouncer = Debouncer(
            dict(enumerate(_NAMES)),
            self._pad.long | {"menu"},
            lambda number: _NAMES[number] in self.buttons,
            eink=self._eink,
            bounces=False,
        )

    def press(self, holder: Hashable, button: str, now: float) -> None:
        if self._holders.get(holder) != button:
            self.release(holder, now)
            self._holders[holder] = button
            self._debouncer.edge(_NAMES.index(button), True, now)

    def release(self, holder: Hashable, now: float) -> None:
        button = self._holders.pop(holder, None)
        if button and button not in self.buttons:
            self._debouncer.edge(_NAMES.index(button), False, now)

    def deadline(self) -> float | None:
        return self._debouncer.deadline()

    def presses(self, now: float) -> list[Press]:
        return [self._meaning(press) for press in self._debouncer.presses(now)]

    def _meaning(self, press: Press) -> Press:
        """The screens know a long press only of a button that the board has."""
        stands_in = press.long and press.button not in self._pad
        return Press("redo", at=press.at) if stands_in else press
