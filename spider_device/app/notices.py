"""The footer's notice, and how long it stays."""

from spider_device.ui.session import Session

PASSING_SECONDS = 4.0


class Notices:
    """Puts words in the session's notice, and takes passing ones away again."""

    def __init__(self, session: Session) -> None:
        self._session = session
        # When the notice goes by itself, if it does.
        self.due: float | None = None

    def show(self, words: str, now: float, *, stays: bool = False) -> None:
        self._session.notice = words
        # E-ink is not refreshed just to take a notice away.
        passes = words and not (stays or self._session.device.eink)
        self.due = now + PASSING_SECONDS if passes else None

    def clear(self) -> None:
        self._session.notice, self.due = "", None

    def advance(self, now: float) -> None:
        if self.due is not None and now >= self.due:
            self.clear()
