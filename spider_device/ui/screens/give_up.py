"""Leaving the game in progress for another deal, or for a restart. Both ask first."""

from functools import partial

from spider_device.player.changes import Begin, Fate, Restart
from spider_device.player.dealing import Deal, Kind
from spider_device.player.options import Level
from spider_device.ui.events import Effects, say
from spider_device.ui.screens.coach.review import ReviewScreen
from spider_device.ui.screens.menu import Confirm, Item, does
from spider_device.ui.session import Push, Session


class GiveUp(Confirm):
    """Asks what is to become of the game in progress."""

    def __init__(self, session: Session, wanted: Deal | Kind) -> None:
        super().__init__(session, "new", partial(_give_up_for, session, wanted))
        self._wanted = wanted
        played = session.player.current
        if played.counted or not played.touched:
            self.body_key = "confirm.new_body_uncounted"

    def items(self) -> list[Item]:
        set_aside = does(Begin(self._wanted, Fate.SET_ASIDE), *say("notice.set_aside"))
        items = [*super().items(), self.item("aside", "confirm.new_aside", set_aside)]
        if self.session.game.can_undo:
            review = Push(partial(ReviewScreen, played=self.session.player.current))
            give_up = does(Begin(self._wanted, Fate.GIVE_UP), review)
            items.append(self.item("review", "confirm.new_review", give_up))
        return items


def ask_to_deal(session: Session, wanted: Deal | Kind) -> Effects:
    """Begin this deal, or a random one of this kind. A game in progress is asked about first."""
    if session.player.current.in_progress:
        return [Push(partial(GiveUp, wanted=wanted))]
    return _give_up_for(session, wanted)


def ask_to_restart(session: Session) -> Effects:
    """Begin the same deal again. A game in progress is asked about first."""
    if session.player.current.in_progress:
        return [Push(partial(Confirm, topic="restart", action=does(Restart())))]
    return [Restart()]


def _give_up_for(session: Session, wanted: Deal | Kind) -> Effects:
    """Give up the game on the table for this deal, and say so if that is proven winnable."""
    deal = session.player.draw(wanted).deal if isinstance(wanted, Kind) else wanted
    notice = "notice.proven" if deal.level is Level.ANY else f"level.{deal.level}_short"
    return [Begin(wanted, Fate.GIVE_UP), *say(notice if deal.proven else "")]
