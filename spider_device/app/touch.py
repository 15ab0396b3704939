"""The touch panel in the running game: its news, its faults and its calibration."""

from pathlib import Path

from spider_device.app.app import App
from spider_device.app.finger import Finger
from spider_device.boards.calibration import Calibration
from spider_device.errors import log
from spider_device.inputs.touch.panel import Lift, Sample, TouchPanel, Trouble
from spider_device.storage import calibration as saved
from spider_device.ui.events import Effects, insist

# The chips' usual calibrations are for a PiTFT, which is mounted so.
_PITFT_DEGREES = 180
_TROUBLES = {
    Trouble.STUCK: "the touch panel is stuck; see that nothing presses on it, such as the case, "
    "and that its interrupt is not shorted to ground",
    Trouble.GONE: "the touch chip has stopped answering; check its wires",
}


class TouchWatch:
    """A timer that is due whenever the panel has news."""

    def __init__(self, app: App, panel: TouchPanel, folder: Path) -> None:
        self._app, self._panel, self._folder = app, panel, folder
        self._finger = Finger(app, self._calibration())
        # One message is enough, and one that never answered has had its own.
        self._has_told = not panel.answers
        app.calibrate = self._calibrate

    def due(self) -> float | None:
        return None if self._panel.news.empty() else self._app.idle.now

    def do(self) -> Effects:
        effects: Effects = []
        while not (self._panel.news.empty() or self._app.leaving):
            match self._panel.news.get():
                case Sample(at, reading):
                    self._finger.add(at, reading)
                case Lift():
                    self._finger.lift()
                case Trouble() as trouble:
                    self._finger.forget()
                    effects += self._tell_of(trouble)
        self._finger.follow()
        return effects

    def _tell_of(self, trouble: Trouble) -> Effects:
        if self._has_told:
            return []
        self._has_told = True
        log(_TROUBLES[trouble])
        return insist(f"touch.{trouble}_short")

    def _calibration(self) -> Calibration | None:
        """The one made on the screen, or else the config's, or else the chip's usual one."""
        board, chip = self._app.board, self._panel.chip
        usual = chip.usual_calibration(board.width, board.height)
        if usual:
            usual = usual.turned(_PITFT_DEGREES - board.total_rotation, (board.width, board.height))
        return saved.recall(self._folder, board, chip.name) or board.calibration or usual

    def _calibrate(self, calibration: Calibration) -> Effects:
        self._finger.calibration = calibration
        try:
            saved.remember(self._folder, self._app.board, self._panel.chip.name, calibration)
        except OSError as error:
            log(f"the calibration can't be saved: {error}")
            return insist("touch.unsaved_short")
        return []
