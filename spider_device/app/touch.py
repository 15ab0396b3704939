"""The touch panel in the running game: its samples and its faults."""

from spider_device.app.app import App
from spider_device.app.extras import Extras
from spider_device.app.finger import Finger
from spider_device.errors import log
from spider_device.inputs.touch.panel import Lift, Sample, TouchPanel, Trouble
from spider_device.ui.events import Effects, insist

_TROUBLES = {
    Trouble.STUCK: "the touch panel is stuck; see that nothing presses on it, such as the case, "
    "and that its interrupt is not shorted to ground",
    Trouble.GONE: "the touch chip has stopped answering; check its wires",
}


class TouchWatch:
    """A timer that is due whenever the panel has news. It has no panel until `follow`."""

    def __init__(self, app: App, extras: Extras) -> None:
        self._app, self._extras = app, extras
        self._touch: tuple[TouchPanel, Finger] | None = None
        # One message is enough.
        self._has_told = False

    def follow(self, panel: TouchPanel) -> None:
        """Read this panel from now on."""
        self._extras.found_touch_chip(panel.chip.name)
        self._touch = panel, Finger(self._app, lambda: self._extras.calibration, panel.chip.span)

    def due(self) -> float | None:
        return self._app.idle.now if self._touch and not self._touch[0].news.empty() else None

    def do(self) -> Effects:
        """Give the finger the panel's samples. Return a notice if the panel has a fault."""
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
