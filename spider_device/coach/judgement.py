"""How good a position looks from its face-up cards. Lower costs are better."""

from collections import Counter
from collections.abc import Sequence

from spider_device.coach.piles import RANK_BITS, UNSEEN, Numbers, Pile
from spider_device.coach.sight import Sight
from spider_device.coach.weights import Weights
from spider_device.engine.cards import KING, RANK
from spider_device.engine.table import RUNS_TO_WIN

# With no row left to deal, any card turned beats standing still.
_LAST_CHANCE = 2000
_WON = -(10**9)


class Judge:
    def __init__(self, sight: Sight) -> None:
        self._w = w = Weights(sight.suits, sight.rows, sum(sight.face_down))
        self.step = int(abs(w.step)) + 1
        self._rows = sight.rows
        seen = Counter(RANK[card] for cards in sight.face_up for card in cards)
        unseen = [max(0, RUNS_TO_WIN - sight.finished - seen[rank]) for rank in range(1, KING)]
        total = max(1, sum(sight.face_down) + 10 * sight.rows)
        # By a free card's rank: the chance that an unseen card would go onto it.
        self._takes = [0.0, 0.0, *(count / total for count in unseen)]
        slopes = [(rank - 7) / 6 for rank in range(KING + 1)]
        self._join = [w.join_rank * slope for slope in slopes]
        self._change = [w.suit_change + w.suit_change_rank * slope for slope in slopes]
        self._misplaced = [w.break_rank * slope for slope in slopes]
        self._misplaced[KING] += w.buried_by_king
        self._free = [w.free_rank * slope for slope in slopes]
        self._free[1] += w.free_ace

    def column(self, cards: Numbers, down: int) -> int:
        """A card about to turn up is UNSEEN, but is not counted in `down`."""
        if not cards:
            return 0
        w, size = self._w, len(cards)
        down += cards[-1] == UNSEEN
        cost = w.in_use + size * w.finished_run / KING
        # Roughly how much work it is to clear the column.
        depth = 1 + w.depth_face_down * down / 100
        if down:
            cost += w.any_face_down + w.face_down * down + w.face_down_pairs * down * (down - 1) / 4
        if down < size:
            more_cost, more_depth = self._face_up(cards[down:], down > 0)
            cost, depth = cost + more_cost, depth + more_depth
        # The cost levels off, so that rubbish is gathered in few columns.
        depth = max(depth, 0.1)
        return round(cost + w.depth * depth / (depth + abs(w.depth_half) / 100 + 0.1))

    def _face_up(self, cards: Numbers, covers: bool) -> tuple[float, float]:
        w, above = self._w, cards[0]
        base = head = above & RANK_BITS
        cost, kings = self._free[cards[-1] & RANK_BITS], int(base == KING)
        if covers:
            cost += self._misplaced[base]
        elif base < KING:
            cost += w.base + w.base_rank * (KING - base) / 12
        run = sequence = 1
        changes = breaks = run_pairs = sequence_pairs = under_king = 0
        for card in cards[1:]:
            rank = card & RANK_BITS
            if above == card + 1:
                cost += self._join[rank]
                run_pairs += run
                sequence_pairs += sequence
                under_king += head == KING
                run += 1
                sequence += 1
            elif above & RANK_BITS == rank + 1:
                cost += self._change[rank]
                sequence_pairs += sequence
                changes, run, sequence, head = changes + 1, 1, sequence + 1, rank
            else:
                cost += w.rank_break + self._misplaced[rank]
                cost += w.break_upwards * (rank >= above & RANK_BITS)
                kings += rank == KING
                breaks, run, sequence, head = breaks + 1, 1, 1, rank
            above = card
        cost -= (
            w.run * run_pairs + w.sequence * sequence_pairs
        ) / KING + w.king_run * under_king / 6
        runs = 1 + changes + breaks
        if head == KING and (covers or runs > 1):
            cost += w.king_on_top
        elif covers and runs == 1:
            cost += w.one_run_over_hidden
        if not covers and base < KING and runs <= 2:
            cost += w.one_run if runs == 1 else w.two_runs
        return cost, breaks + (w.depth_suit_change * changes + w.depth_king * kings) / 100

    def turning(self, columns: Sequence[Pile], empty: int) -> float:
        """What more is gained by stopping here, with a card about to turn up."""
        w = self._w
        home = sum(self._takes[rank] for rank in sorted({pile.rank for pile in columns}))
        gain = w.turn + _LAST_CHANCE * (not self._rows) + 3 * w.turn_has_home * home
        return (
            gain
            + w.turn_empty * empty
            + w.turn_one_empty * (empty > 0)
            + w.turn_two_empty * (empty > 1)
        )

    def resting(self, columns: Sequence[Pile], empty: int) -> float:
        """What more is gained by stopping here, to deal."""
        if empty == len(columns):
            return -_WON
        w = self._w
        gain = (
            w.deal_empty * empty + w.deal_one_empty * (empty > 0) + w.deal_two_empty * (empty > 1)
        )
        for pile in columns if self._rows else ():
            cards = pile.cards
            gain += KING * w.deal_fits * self._takes[pile.rank]
            if cards and not pile.down and len(pile.lifts or ()) == len(cards):
                gain += w.deal_king_run if cards[0] & RANK_BITS == KING else w.deal_one_run
        return gain
