"""Whether the accuracy falls as a modelled player leaves more of their decisions to chance."""

from statistics import mean

from spider_device.bench.habit_players import by_hints, planning, play
from spider_device.bench.report import Plan, Report, progress
from spider_device.coach.review import whole_review
from spider_device.engine import Game

_WHIMS = (0, 0.05, 0.15, 0.3)


def measure(plan: Plan) -> Report:
    rows = [[str(suits), *(_mean(plan, suits, whim) for whim in _WHIMS)] for suits in plan.suits]
    title = f"Mean accuracy in {len(plan.deals)} games, by the share of random moves"
    return Report(title, ("Suits", *(f"{whim:.0%}" for whim in _WHIMS)), rows)


def _mean(plan: Plan, suits: int, whim: float) -> str:
    style = planning if plan.quick else by_hints
    deals = progress(f"accuracy, {suits}", plan.deals)
    games = (play(Game.numbered(suits, number), style, whim=whim) for number in deals)
    figures = [whole_review(game).accuracy for game in games]
    return f"{mean(figure for figure in figures if figure is not None):.1f}"
