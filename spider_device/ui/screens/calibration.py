"""Calibrating the touch panel."""

from spider_device.boards.calibration import fit
from spider_device.plane import Point
from spider_device.sound.sounds import Sound
from spider_device.ui.events import Calibrate, Effects, Event, Pop, Touched, insist, say
from spider_device.ui.session import Screen, Session
from spider_device.ui.views import CrossView, Footer

# Where the crosses are, as shares of the frame's width and height. Three would do, but with
# five, a bad touch shows.
_CROSSES = ((0.12, 0.15), (0.88, 0.15), (0.88, 0.85), (0.12, 0.85), (0.5, 0.5))
# How far from its cross a touch may end up, as a share of the frame's shorter side.
_MOST_OFF = 0.07


class CalibrationScreen(Screen):
    """Asks for a touch on each of five crosses. If they don't agree, nothing is changed."""

    name = "calibration"
    takes_touched = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        width, height = session.device.size
        self._crosses = [(round(x * width), round(y * height)) for x, y in _CROSSES]
        self._readings: list[Point] = []

    def handle(self, event: Event) -> Effects:
        if not isinstance(event, Touched):
            return super().handle(event)
        self._readings.append(event.reading)
        if len(self._readings) < len(self._crosses):
            return [Sound.PUT]
        found = fit(self._readings, self._crosses, _MOST_OFF * min(self.session.device.size))
        if found is None:
            return [Pop(), *insist("touch.senseless_short"), Sound.REFUSE]
        return [Pop(), *say("touch.done_short"), Calibrate(found), Sound.RUN]

    def view(self) -> CrossView:
        text, done = self.session.text, len(self._readings)
        words = [text("touch.cross", n=done + 1, of=len(self._crosses))]
        if self.session.device.has_buttons:
            words.append(text("touch.cancel", back=self.session.pad.labels["back"]))
        return CrossView(self._crosses[done], tuple(words), Footer())
