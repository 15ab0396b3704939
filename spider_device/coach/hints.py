"""Hints: plans from the face-up cards, the best first. docs/coach.md explains them."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from spider_device.coach import network, plans
from spider_device.coach.collector import collector_paused
from spider_device.coach.core.costs import Burial, Disorder
from spider_device.coach.core.judge import Judge
from spider_device.coach.core.lines import Line, Search
from spider_device.coach.core.parts import COMPILED, Sums
from spider_device.coach.core.piles import Costs, Pile, Piles
from spider_device.coach.core.walk import Walk
from spider_device.coach.plans import Hint, Step
from spider_device.coach.sight import Sight, look_at, numbers
from spider_device.engine import Game

# Moves to look at, by suit count. It is not a time, so that every machine gives the same hint.
COMPILED_BUDGET = {1: 100_000, 2: 150_000, 4: 200_000}
PLAIN_BUDGET = {1: 24_000, 2: 40_000, 4: 40_000}
BUDGET = COMPILED_BUDGET if COMPILED else PLAIN_BUDGET
# The chance of winning is calibrated to these, so they are the same in both forms.
CHANCE_BUDGET, CHANCE_DEAD_END_BUDGET = 6000, 750
# The lower, the deeper the search goes before it widens. More suits need longer lines.
QUEUE_STEP, _DIGGING_STEP = {1: 25, 2: 13, 4: 7}, 12
# Positions in the walk that may prove a dead end.
DEAD_END_BUDGET = 20_000


class Found(NamedTuple):
    piles: Piles
    start: list[Pile]
    standing: Line
    # One for each first move that beats standing still, the best first.
    lines: list[Line]

    @property
    def gains(self) -> bool:
        return bool(self.lines) and self.lines[0].gains()

    @property
    def best(self) -> Line:
        return self.lines[0] if self.lines else self.standing


def hints(sight: Sight, budget: int | None = None, most: int = 5) -> list[Hint]:
    """Empty when there is nothing to advise."""
    sums, budget = network.for_play(sight.suits), budget or BUDGET[sight.suits]
    look = partial(search, sight, sums, Disorder(), budget, QUEUE_STEP[sight.suits])
    found = look()
    if not (sight.rows or found.gains):
        if leads_nowhere(sight, DEAD_END_BUDGET):
            return []
        # Empty columns give so many ways to tidy that a buried card may be missed.
        columns = zip(sight.face_up, sight.face_down, strict=True)
        aims = sorted({(down, numbers(cards)[0]) for cards, down in columns if down})
        for aim in aims:
            dig = partial(search, sight, sums, Burial(*aim), budget // len(aims), _DIGGING_STEP)
            if (dug := dig()).gains:
                look, found = dig, dug
                break
    planned: list[Hint] = []
    for line in _soundest_first(found)[:most]:
        hint = _plan(found, line.end.moves(), None if planned else look)
        # Shortened, two lines can come to begin alike.
        if all(hint.move != other.move for other in planned):
            planned.append(hint)
    deal = [plans.deal_hint("deal_anyway" if planned else "deal")] if sight.rows else []
    return planned + deal


@collector_paused()
def search(
    sight: Sight, sums: Sums, costs: Costs, budget: int, step: int, after: Sequence[Step] = ()
) -> Found:
    piles = Piles(costs)
    start = sight.columns(piles)
    for move in after:
        start = piles.after(start, *move)
    running = Search(piles, Judge(sums, sight.rows), step)
    running.run(start, budget)
    standing, *lines = running.lines
    lines = sorted((each for each in lines if each.value > standing.value), key=lambda x: -x.value)
    return Found(piles, start, standing, lines)


# Whoever gets no hint asks next whether this is why.
@lru_cache(maxsize=1)
@collector_paused()
def leads_nowhere(sight: Sight, most: int) -> bool:
    """True only if no series of moves turns up a card or finishes a run: a certain loss."""
    if sight.rows or not any(sight.face_up):
        return False
    piles = Piles(Costs())
    walk = Walk(piles, sight.columns(piles), b"", any_gain=True)
    walk.go_on(most, lambda: None)
    return walk.is_over() and walk.way is None


def log_odds(sight: Sight, after: Sequence[Step]) -> float:
    """Of a win, by the network alone, once these moves are made."""
    standing = search(sight, network.for_odds(sight.suits), Costs(), 0, 0, after).standing
    return min(max(standing.worth / 1024, -12), 12)


def outlook(sight: Sight) -> float:
    """The log-odds at the end of the best line that a short search finds."""
    sums, step = network.for_play(sight.suits), QUEUE_STEP[sight.suits]
    return log_odds(sight, search(sight, sums, Disorder(), CHANCE_BUDGET, step).best.end.moves())


def chance(sight: Sight, outlook: Callable[[Sight], float] = outlook) -> float:
    """Of winning from here by following the hints."""
    if not (any(sight.face_up) or sight.rows):
        return 1.0
    if leads_nowhere(sight, CHANCE_DEAD_END_BUDGET):
        return 0.0
    return round(network.shipped(sight.suits).chance(outlook(sight), sight.rows), 4)


def follow(game: Game, budget: int | None = None) -> Iterator[Hint]:
    """Plays the best plan to its end, and asks again, until there is none."""
    while found := hints(look_at(game.table), budget, 1):
        for move in found[0].plan:
            game.play(move)
        yield found[0]


def _plan(found: Found, line: list[Step], look: "partial[Found] | None") -> Hint:
    """The line, shortened. The search's own lines never lead in circles, so the best plan leaves
    its line only where another `look`, from there, does better than from here."""
    piles, start = found.piles, found.start

    def is_safe(steps: list[Step], whole: list[Step]) -> bool:
        if not look or steps in (line[: len(steps)], whole):
            return True
        if plans.hint_for(piles, start, steps).reason in ("turns", "finishes"):
            return True
        return look(after=steps).best.value > found.best.value

    short = plans.shortened(piles, start, line)
    if not is_safe(short[:1], short):
        short = [line[0], *plans.shortened(piles, piles.after(start, *line[0]), line[1:])]
    hint = plans.hint_for(piles, start, short)
    if len(hint.plan) == 1 or is_safe(short[: len(hint.plan)], short):
        return hint
    return plans.hint_for(piles, start, short, whole=True)


def _soundest_first(found: Found) -> list[Line]:
    """When it is time to turn a card: build in one suit, then dig where most are hidden."""
    moves = [line.end.moves() for line in found.lines]

    def soundness(at: int) -> tuple[bool, int] | None:
        source, target, count = moves[at][0]
        given, onto = found.start[source], found.start[target]
        if not (given.down and onto.height and count == given.height - given.down):
            return None
        return onto.card == given.card + count, given.down

    if not moves or not soundness(0):
        return found.lines
    # Only a move that is planned anyway, or is an either-or: any other may spoil the plan.
    planned, (source, target, _) = {move[:2] for move in moves[0]}, moves[0][0]
    rivals = [
        at
        for at, (first, *_) in enumerate(moves)
        if first[:2] in planned or first[0] == source or first[1] == target
    ]
    soundest = found.lines[max(rivals, key=lambda at: soundness(at) or (False, 0))]
    return [soundest, *(line for line in found.lines if line is not soundest)]
