"""Which skills one decision tests, and which of them the player misses.

A skill is tested only by the move that settles the matter. So a choice that lies open while the
player is busy elsewhere counts once.
"""

from collections.abc import Sequence

from spider_device.coach.grading import LEAST_SLIP
from spider_device.coach.obvious import plain_moves, tempting_moves
from spider_device.coach.sight import Sight
from spider_device.coach.skills import Kind
from spider_device.engine import DEAL, Move
from spider_device.engine.cards import run_length
from spider_device.engine.table import Play

# A smaller loss of log-odds is only rounding.
_ANY_LOSS = 0.005


def examine(
    sight: Sight, played: Play, best_line: Sequence[Move], lost: float
) -> tuple[list[Kind], Kind | None]:
    """Return the skills that a move tests, and the one that it misses, if any.

    `lost` is in log-odds, against the best line. A move that does better than that misses none.
    """
    if played == DEAL:
        misses: dict[Kind, bool | None] = {Kind.DEAL: bool(best_line and plain_moves(sight))}
    else:
        misses = _Situation(sight, played, best_line, loses=lost > _ANY_LOSS).misses()
    missed = next((kind for kind in misses if misses[kind]), None)
    tested = [kind for kind in misses if misses[kind] is not None]
    return tested, missed if lost > -LEAST_SLIP else None


class _Situation:
    """A move of cards, and what else was open. Each test is None if its skill is not tested."""

    def __init__(self, sight: Sight, played: Move, best_line: Sequence[Move], loses: bool) -> None:
        self._sight, self._played, self._best_line, self._loses = sight, played, best_line, loses
        self._fills_a_gap = sight.is_empty(played.target)
        self._builds = plain_moves(sight)
        sights = sight.along(best_line)
        # The best line's moves, told by their cards, since the columns change on the way.
        self._best_cards = [now.link(move) for now, move in zip(sights, best_line, strict=False)]
        self._cards = sight.link(played)
        # The coach makes it too, and it makes no difference when.
        self._is_harmless = self._cards in self._best_cards and not loses

    def misses(self) -> dict[Kind, bool | None]:
        """Return each skill's test, the plainest first, since only one is blamed."""
        return {
            Kind.SUIT: self._mixes_suits(),
            Kind.COLUMN: self._wastes_a_column(),
            Kind.ORDER: self._comes_too_soon(),
            Kind.BURIED: self._buries(),
            Kind.CARD: self._neglects_a_card(),
        }

    def _mixes_suits(self) -> bool | None:
        """Return whether the run goes on another suit, when it lay or could go on its own."""
        if self._fills_a_gap:
            return None
        source, _, count = self._played
        others = {self._sight.is_in_suit(move) for move in self._builds if move.source == source}
        if count < run_length(self._sight.face_up[source]):
            others.add(True)
        if self._sight.is_in_suit(self._played):
            return False if False in others else None
        return not self._is_harmless if True in others else None

    def _wastes_a_column(self) -> bool | None:
        """Return whether it fills an empty column while a plain move is left, or to no purpose."""
        if not self._fills_a_gap:
            return None
        is_needless = bool(self._builds) or self._played not in tempting_moves(self._sight)
        return is_needless and not self._is_harmless

    def _comes_too_soon(self) -> bool | None:
        """Return whether the best line makes the same move, but needs others made first."""
        places = [move[:2] for move in self._best_line]
        steps = list(zip(places, self._best_cards, strict=True))
        played = (self._played[:2], self._cards)
        if len(steps) < 2 or played not in steps:
            return None
        return self._loses and played != steps[0]

    def _buries(self) -> bool | None:
        """Return whether it covers a card that the best line moves, or has another card for."""
        source, target, _ = self._played
        others = [move for move in self._builds if move.source != source]
        is_in_the_way = any(target in move[:2] or source == move.target for move in others)
        if self._fills_a_gap or not is_in_the_way:
            return None
        use = next((move for move in self._best_line if target in move[:2]), None)
        if not (self._loses and use and use.source != source):
            return False
        # Of two cards for one place, to take the one that digs less is the other skill's fault.
        return use.source == target or not self._neglects_a_card()

    def _neglects_a_card(self) -> bool | None:
        """Return whether the best move turns a card, and this none, or one where fewer lie."""
        depths = {self._sight.hidden_under(move) for move in (self._played, *self._builds)}
        if len(depths) < 2 or not self._best_line:
            return None
        depth = self._sight.hidden_under(self._played)
        if self._is_harmless and (depth or self._sight.is_in_suit(self._played)):
            return False
        return depth < self._sight.hidden_under(self._best_line[0])
