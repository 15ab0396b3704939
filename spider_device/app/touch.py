"""The touch panel in the running game: its news, its faults and its calibration."""

from functools import partial
from pathlib import Path

from spider_device.app.app import App
from spider_device.app.finger import Finger
from spider_device.boards.calibration import Calibration
from spider_device.errors import log
from spider_device.inputs.touch.panel import Lift, Sample, TouchPanel, Trouble
from spider_device.storage import calibration as saved
from spider_device.ui.events import Effects, insist

_TROUBLES = {
    Trouble.STUCK: "the touch panel is stuck; see that nothing presses on it, such as the case, "
    "and that its interrupt is not shorted to ground",
    Trouble.GONE: "the touch chip has stopped answering; check its wires",
}


class TouchWatch:
    """A timer that is due whenever the panel has news. It has no panel until `follow`."""

    def __init__(self, app: App, folder: Path) -> None:
        self._app, self._folder = app, folder
        self._touch: tuple[TouchPanel, Finger] | None = None
        # One message is enough.
        self._has_told = False

    def follow(self, panel: TouchPanel) -> None:
        """Read this panel by the calibration that was made on the screen, or else the config's."""
        app, chip = self._app, panel.chip
        calibration = saved.recall(self._folder, app.board, chip.name) or app.board.calibration
        finger = Finger(app, calibration, chip.span)
        self._touch = panel, finger
        app.calibrate = partial(self._calibrate, finger, chip.name)

    def due(self) -> float | None:
        return self._app.idle.now if self._touch and not self._touch[0].news.empty() else None

    def do(self) -> Effects:
        if not self._touch:
            return []
        panel, finger = self._touch
        effects: Effects = []
        while not (panel.news.empty() or self._app.leaving):
            match panel.news.get():
                case Sample(at, reading):
                    finger.add(at, reading)
                case Lift():
                    finger.lift()
                case Trouble() as trouble:
                    finger.forget()
                    effects += self._tell_of(trouble)
        finger.follow()
        return effects

    def _tell_of(self, trouble: Trouble) -> Effects:
        if self._has_told:
            return []
        self._has_told = True
        log(_TROUBLES[trouble])
        return insist(f"touch.{trouble}_short")

    def _calibrate(self, finger: Finger, chip: str, calibration: Calibration) -> Effects:
        finger.calibration = calibration
        try:
            saved.remember(self._folder, self._app.board, chip, calibration)
        except OSError as error:
            log(f"the calibration can't be saved: {error}")
            return insist("touch.unsaved_short")
        return []
