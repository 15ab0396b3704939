"""The footer's notice, and how long it stays."""

from spider_device.app.idle import Idle
from spider_device.ui.session import Session

PASSING_SECONDS = 4.0


class Notices:
    """Puts words in the session's notice, and takes passing ones away again."""

    def __init__(self, session: Session, idle: Idle) -> None:
        self._session, self._idle = session, idle
        # When the notice goes by itself, if it does.
        self.due: float | None = None

    def show(self, words: str, *, stays: bool = False) -> None:
        """Show a notice until the next press, or unless it `stays`, for a few seconds."""
        self._session.notice = words
        # E-ink is not refreshed just to take a notice away.
        passes = words and not (stays or self._session.device.eink)
        self.due = self._idle.now + PASSING_SECONDS if passes else None

    def clear(self) -> None:
        self._session.notice, self.due = "", None

    def advance(self) -> None:
        """Take a passing notice away, if its time is up."""
        if self.due is not None and self._idle.now >= self.due:
            self.clear()
