"""Whether the weak spot is the habit that a modelled player was given."""

from collections.abc import Sequence

from spider_device.bench.habit_players import HABITS, Habit, Style, by_eye, planning, play
from spider_device.bench.report import Plan, Report, progress
from spider_device.coach.review import whole_review
from spider_device.coach.skills import Kind, weak_spot
from spider_device.engine import Game

# Each player has so many games. More deals make more players.
_GAMES = 8
# The share of decisions that every player leaves to chance.
_WHIM = 0.05
_STYLES = {"Plans ahead": planning, "By eye": by_eye}


def measure(plan: Plan) -> Report:
    starts = range(0, max(len(plan.deals) - _GAMES, 0) + 1, _GAMES)
    groups = [plan.deals[start : start + _GAMES] for start in starts]
    rows = []
    for suits in plan.suits:
        for name, style in _STYLES.items():
            kinds = progress(f"habits, {suits}", [*HABITS, None])
            rows.append([str(suits), name, *(_cell(suits, groups, style, kind) for kind in kinds)])
    title = f"The weak spot of a player with each habit, after {len(groups[0])} games"
    return Report(title, ("Suits", "Player", *HABITS, "No habit"), rows)


def _cell(suits: int, groups: Sequence[Sequence[int]], style: Style, kind: Kind | None) -> str:
    if kind is Kind.SUIT and suits == 1:
        return "-"
    habit = HABITS[kind] if kind else None
    return ", ".join(found_in(suits, deals, style, habit) or "none" for deals in groups)


def found_in(suits: int, deals: Sequence[int], style: Style, habit: Habit | None) -> Kind | None:
    """Return the weak spot of a player who has played these deals."""
    games = (play(Game.numbered(suits, number), style, habit, _WHIM) for number in deals)
    return weak_spot((suits, whole_review(game).skills) for game in games)
