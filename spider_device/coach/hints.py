"""Hints: plans from the face-up cards, the best first. docs/coach.md explains them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from spider_device.coach import network, plans, stopping
from spider_device.coach.collector import collector_paused
from spider_device.coach.core.costs import Burial, Disorder
from spider_device.coach.core.judge import Judge
from spider_device.coach.core.lines import Line, Search
from spider_device.coach.core.parts import COMPILED
from spider_device.coach.core.piles import Costs, Pile, Piles
from spider_device.coach.core.walk import gains_nothing
from spider_device.coach.plans import Hint, Reason, Step
from spider_device.coach.sight import Sight, look_at
from spider_device.engine import DEAL, Game, Move
from spider_device.engine.table import CLASSIC

# Moves to look at, by suit count. It is not a time, so that every machine gives the same hint.
COMPILED_BUDGET = {1: 80_000, 2: 130_000, 4: 180_000}
PLAIN_BUDGET = {1: 16_000, 2: 16_000, 4: 18_000}
BUDGET = COMPILED_BUDGET if COMPILED else PLAIN_BUDGET
# The lower, the deeper the search goes before it widens. More suits need longer lines.
QUEUE_STEP = {1: 80, 2: 28, 4: 21}
_DIGGING_STEP = 70
# Positions in the walk that may prove a dead end.
DEAD_END_BUDGET = 20_000


class Found(NamedTuple):
    """What one search has found."""

    piles: Piles
    start: list[Pile]
    # The line of no moves, but for those that fill the gaps.
    standing: Line
    # One for each first move that beats standing still, the best first. Last comes `standing`, if
    # it fills gaps.
    lines: list[Line]

    @property
    def gains(self) -> bool:
        """Whether the best line turns a card or finishes a run."""
        return bool(self.lines) and self.lines[0].gains()

    @property
    def best(self) -> Line:
        return self.lines[0] if self.lines else self.standing


# A search with all its arguments but `after`, so that it can be made again from further on.
_Look = partial[Found]


def hints(sight: Sight, budget: int | None = None, most: int = 5) -> list[Hint]:
    """Return up to `most` plans, the best first, and then the deal. The list may be empty."""
    budget = budget or BUDGET[sight.suits]
    look = partial(search, sight, budget)
    found = look()
    if not (sight.rows or found.gains):
        if leads_nowhere(sight, DEAD_END_BUDGET):
            return []
        # Empty columns give so many ways to tidy that a buried card may be missed.
        for dig in _digs(sight, budget):
            dug = dig()
            if dug.gains:
                look, found = dig, dug
                break
    advice = _plans(found, look, most)
    if sight.can_deal:
        advice.append(Hint((DEAL,), Reason.DEAL_ANYWAY if advice else Reason.DEAL))
    elif sight.rows:
        advice = [_named_for_its_gap(hint, sight) for hint in advice]
    return advice


@collector_paused()
def search(
    sight: Sight,
    budget: int,
    after: Sequence[Step] = (),
    *,
    splits_runs: bool = False,
    digging: Burial | None = None,
) -> Found:
    """Search from the position that the moves `after` lead to."""
    piles = Piles(digging or Disorder())
    start = sight.columns(piles)
    for move in after:
        start = piles.after(start, *move)
    # With a card about to turn, it is too soon to prepare for the deal.
    fills_gaps = sight.rules == CLASSIC and sight.rows > 0 and not sight.turning()
    judge = Judge(network.sums(sight.suits), sight.rows, *sight.numbers(sight.unseen))
    step = _DIGGING_STEP if digging else QUEUE_STEP[sight.suits]
    running = Search(piles, judge, step, fills_gaps, splits_runs)
    running.run(start, budget, stopping.check)
    standing, *lines = running.lines
    better = [line for line in lines if line.value > standing.value]
    better.sort(key=lambda line: line.value, reverse=True)
    # Under the classic rule, filling the gaps is itself advice.
    if standing.end.parent:
        better.append(standing)
    return Found(piles, start, standing, better)


# Cached, since a caller that gets no hint asks next whether a dead end is the reason.
@lru_cache(maxsize=1)
@collector_paused()
def leads_nowhere(sight: Sight, most: int) -> bool:
    """Return whether it is proved that no card can be turned and no run finished.

    That is a certain loss. The proof may look at `most` positions.
    """
    if sight.rows or not any(sight.face_up):
        return False
    piles = Piles(Costs())
    return gains_nothing(piles, sight.columns(piles), most, stopping.check)


def follow(game: Game, budget: int | None = None) -> Iterator[Hint]:
    """Play the best plan to its end and yield it, again and again, until there is none."""
    while advice := hints(look_at(game.table), budget, most=1):
        best = advice[0]
        for move in best.plan:
            game.play(move)
        yield best


def _named_for_its_gap(hint: Hint, sight: Sight) -> Hint:
    """Return the hint with the reason FILLS, if it has no other and it allows the deal."""
    end = sight.moved(*(move for move in hint.plan if isinstance(move, Move)))
    is_for_the_deal = hint.reason is Reason.PREPARES and end.can_deal
    return hint._replace(reason=Reason.FILLS) if is_for_the_deal else hint


def _digs(sight: Sight, budget: int) -> Iterator[_Look]:
    """Yield the searches for when the usual one finds no card, and the stock is gone.

    The first splits runs in every way. The others each dig in one column, and share a budget.
    """
    yield partial(search, sight, budget // 2, splits_runs=True)
    columns = zip(sight.numbers(*sight.face_up), sight.face_down, strict=True)
    aims = sorted({(down, cards[0]) for cards, down in columns if down})
    for aim in aims:
        yield partial(search, sight, budget // 2 // len(aims), digging=Burial(*aim))


def _plans(found: Found, look: _Look, most: int) -> list[Hint]:
    """Return the best lines as plans, each with another first move."""
    planned: list[Hint] = []
    for line in _soundest_first(found)[:most]:
        steps = line.end.moves()
        if planned:
            short = plans.shortened(found.piles, found.start, steps)
            hint = plans.hint_for(found.piles, found.start, short)
        else:
            hint = _best_plan(found, steps, look)
        # Shortened, two lines can come to begin alike.
        if all(hint.move != other.move for other in planned):
            planned.append(hint)
    return planned


def _best_plan(found: Found, line: list[Step], look: _Look) -> Hint:
    """Return the best line as a hint, shortened only so far that hints can't go round in circles.

    The search's own lines never do. So the plan leaves its line only where another `look`, from
    there, does better than from here.
    """
    piles, start = found.piles, found.start

    def is_safe_to_stop(short: list[Step], made: int) -> bool:
        """Return whether the player may ask again after this many of the short line's moves."""
        steps = short[:made]
        if steps == line[: len(steps)] or steps == short:
            return True
        if plans.hint_for(piles, start, steps).reason in plans.GAINS:
            return True
        return look(after=steps).best.value > found.best.value

    short = plans.shortened(piles, start, line)
    if not is_safe_to_stop(short, 1):
        first, *rest = line
        short = [first, *plans.shortened(piles, piles.after(start, *first), rest)]
    hint = plans.hint_for(piles, start, short)
    if len(hint.plan) == 1 or is_safe_to_stop(short, len(hint.plan)):
        return hint
    return plans.hint_for(piles, start, short, whole=True)


def _soundest_first(found: Found) -> list[Line]:
    """Return the lines with the best first, or before it a rival that turns a card better.

    That is only done if the best line's first move turns a card. A rival's first move is one that
    the best line makes anyway, or one that its first move rules out. Any other may spoil the plan.
    """
    if not found.lines:
        return []
    best_moves = found.best.end.moves()
    if not _turns_a_card(found.start, best_moves[0]):
        return found.lines
    best_source, best_target, _ = best_moves[0]
    planned = {(source, target) for source, target, _ in best_moves}
    rivals = {}
    for line in found.lines:
        first_move = line.end.moves()[0]
        source, target, _ = first_move
        is_rival = (source, target) in planned or source == best_source or target == best_target
        if is_rival and _turns_a_card(found.start, first_move):
            rivals[line] = _soundness(found.start, first_move)
    soundest = max(rivals, key=lambda line: rivals[line])
    return [soundest, *(line for line in found.lines if line is not soundest)]


def _turns_a_card(columns: list[Pile], step: Step) -> bool:
    """Return whether the move turns a card, without using up an empty column."""
    source, target, count = step
    pile, onto = columns[source], columns[target]
    return pile.down > 0 and count == pile.height - pile.down and onto.height > 0


def _soundness(columns: list[Pile], step: Step) -> tuple[bool, int]:
    """Return a sort key for moves that turn a card: in one suit, and then the most hidden."""
    source, target, count = step
    pile, onto = columns[source], columns[target]
    return onto.card == pile.card + count, pile.down
