"""What comes back from a search. It imports no search, so the game can start without them."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from spider_device.coach.jobs import Answer


class Reported(NamedTuple):
    """The best so far, from a search that goes on."""

    answer: "Answer"


class Answered(NamedTuple):
    """A search's last word."""

    answer: "Answer"


class BrokeOff:
    """The worker died, hung, or ran out of memory."""


Reply = Reported | Answered | BrokeOff
