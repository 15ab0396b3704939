"""Which sounds a press makes, and when they are played."""

from spider_device.engine import DEAL
from spider_device.engine.game import after_turn
from spider_device.player.options import Volume
from spider_device.sound.sounds import PlaySounds, Sound
from spider_device.ui.events import Turned


class Sounding:
    """Gathers the sounds until the picture has been sent, so that they never hold it up."""

    def __init__(self, play: PlaySounds | None) -> None:
        self._play = play
        self._waiting: list[Sound] = []

    def add(self, *sounds: Sound) -> None:
        """Keep sounds to play. Each is heard once, also when one press makes many turns."""
        self._waiting += [sound for sound in sounds if sound not in self._waiting]

    def turned(self, turned: Turned) -> None:
        """Keep the sounds of a turn: its move, a run leaving, a card turning up, and a win."""
        if turned.back:
            self.add(Sound.UNDO)
            return
        before, after = turned.before, after_turn(turned.before, turned.turn)
        self.add(Sound.DEAL if DEAL in turned.turn else Sound.PUT)
        if len(after.finished) > len(before.finished):
            self.add(Sound.RUN)
        if sum(after.face_down) < sum(before.face_down):
            self.add(Sound.TURN)
        if after.won:
            self.add(Sound.WIN)

    def let_out(self, volume: Volume) -> None:
        """Play the sounds that have been kept, unless the volume is off."""
        sounds, self._waiting = self._waiting, []
        if sounds and self._play and volume is not Volume.OFF:
            self._play(sounds, volume is Volume.HIGH)
