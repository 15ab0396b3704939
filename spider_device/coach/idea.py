"""Whether a move that is tried in place of a mistake has found the idea, or only puts it off."""

from spider_device.coach.carries import Carry, Tracker, as_carries
from spider_device.coach.gains import Gain, amount
from spider_device.coach.sight import Sight
from spider_device.coach.why import Why
from spider_device.engine import DEAL
from spider_device.engine.cards import RANK
from spider_device.engine.table import Play

# The gains that a move may bring by itself, in another way than the coach's.
_PLAIN_GAINS = (Gain.FINISHES, Gain.TURNS, Gain.FREES)


def has_the_idea(sight: Sight, why: Why, tried: Play) -> bool:
    """Return whether a move that loses nothing also answers the mistake that `why` explains.

    It does if the better plan needs it for its gain, if it has that gain at once, or if it settles
    the choice for good. After any other move the same mistake is still there to be made.
    """
    if tried == DEAL:
        return why.better == (DEAL,)
    start = Tracker.at(sight)
    carry, after = start.carry_for(tried), start.moved(tried)
    needed = as_carries(sight, (move for move in why.better[: why.key + 1] if move != DEAL))
    if any(_is_the_same(carry, each) for each in needed):
        return True
    if why.gain in _PLAIN_GAINS and amount(why.gain, sight, after.sight) > why.theirs:
        return True
    if why.played == DEAL or after.move_for(start.carry_for(why.played)):
        return False
    beneath = after.columns[tried.source][-1:]
    # A card that lay in order can go back, and so has settled nothing.
    return not any(RANK[each.card] == RANK[carry.head.card] + 1 for each in beneath)


def _is_the_same(one: Carry, other: Carry) -> bool:
    """Return whether both put one card on a card of one name, or in an empty column."""
    places = [carry.onto and carry.onto.card for carry in (one, other)]
    return one.head == other.head and places[0] == places[1]
