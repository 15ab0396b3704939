"""Where the coach's reviews meet the player's record, neither of which knows the other."""

from spider_device.coach.jobs import ReviewGame
from spider_device.coach.review import Review
from spider_device.player.packing import pack
from spider_device.player.played import PlayedGame
from spider_device.player.player import Player
from spider_device.player.stored import fingerprint
from spider_device.ui.review_text import read_review


def review_job(played: PlayedGame) -> ReviewGame:
    """Return the search that reviews a game, with the turns that can be redone."""
    return ReviewGame(played.game.start, played.game.history.turns, played.hinted_turns)


def stored_review(player: Player, played: PlayedGame) -> Review | None:
    """Return the whole review of just these cards and moves, if one is kept and can be read."""
    return read_review(player.whole_review(fingerprint(pack(played))))
