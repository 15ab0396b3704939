"""The facts that are compared: as the app shows them, and as the model says they must be."""

import re
from datetime import date, datetime, timedelta
from typing import NamedTuple
from unittest.mock import ANY

from tests.model.played import Deal

_SUIT_COUNTS = (1, 2, 4)


class Facts(NamedTuple):
    # From the screens.
    game: dict
    aside: list
    calendar: dict | None
    # From `stats --json`, which reads the disk.
    tallies: dict
    recent: list
    days: dict | None
    history: list | None


def expected(model):
    game = model.current
    return Facts(
        game={
            "deal": game.deal,
            "rules": game.rules,
            "turn": game.played,
            "seconds": game.seconds,
            "score": game.score(model.scoring),
            "classic_score": game.score("classic"),
            "assisted": game.assisted,
            "hinted": game.hinted,
            "has_other_line": _has_other_line(game),
            "line": game.line,
        },
        aside=[(other.deal, other.moves, other.assisted) for other in model.aside],
        calendar=_expected_calendar(model) if model.today else None,
        tallies={suits: model.tally(suits) for suits in _SUIT_COUNTS},
        recent=[(result.game.deal, result.word) for result in model.recent],
        days={"won": [day.isoformat() for day in model.days], "streak": model.streak},
        history=[_expected_entry(result) for result in model.history],
    )


def _has_other_line(game):
    if game.other_line:
        return True
    return ANY if game.left is None else False


def _expected_calendar(model):
    """This month up to today, and the month before."""
    first = _month_before(model.today)
    days = [day for day in model.days if first <= day <= model.today]
    return {"won": days, "streak": model.streak}


def _expected_entry(result):
    game = result.game
    return {
        "date": result.day.isoformat() if result.day else None,
        "suits": game.deal.suits,
        "number": game.deal.number,
        "result": result.word,
        "seconds": game.seconds,
        "moves": game.moves,
        "score": game.score(result.scoring),
        "scoring": result.scoring,
        "accuracy": None,
        "rules": game.rules,
        "hinted": game.hinted,
    }


def seen(driver, today):
    """Looks through the menus, and ends at the table again."""
    driver.menu("more")
    state = driver.state
    driver.press("back")
    driver.choose("new")
    rows = driver.rows
    aside = _seen_aside(driver) if "aside" in rows else []
    calendar = _seen_calendar(driver, today) if "calendar" in rows else None
    driver.to_table()
    stats = driver.stats()
    return Facts(
        game={
            "deal": Deal(state["suits"], state["number"]),
            "rules": state.get("rules", "house"),
            **{key: state[key] for key in ("turn", "seconds", "score", "assisted", "hinted")},
            "classic_score": driver.game.score("classic"),
            "has_other_line": "other_line" in state["rows"],
            "line": driver.game.history.turns,
        },
        aside=aside,
        calendar=calendar,
        tallies={int(suits): tally for suits, tally in stats["suits"].items()},
        recent=[(Deal(game["suits"], game["number"]), game["result"]) for game in stats["recent"]],
        days=stats.get("days"),
        history=stats.get("history"),
    )


def _seen_aside(driver):
    driver.choose("aside")
    games = []
    for row in driver.view.rows:
        note = driver.view.note
        games.append((_deal_in(note), int(row.value.split()[0]), "assisted" in note))
        driver.press("down")
    driver.press("back")
    return games


def _deal_in(note):
    """Reads "One suit, deal 7" or "2 suits, 1 Jan 2027"."""
    suits = 1 if note.startswith("One") else int(note[0])
    if number := re.search(r"deal (\d+)", note):
        return Deal(suits, int(number[1]))
    day = datetime.strptime(re.search(r"\d+ \w+ \d{4}", note)[0], "%d %b %Y")
    return Deal.of_day(suits, day)


def _seen_calendar(driver, today):
    driver.choose("calendar")
    this_month = driver.view
    driver.month_back()
    days = _won_in(_month_before(today), driver.view) + _won_in(today, this_month)
    streak = re.search(r"(\d+) day", this_month.note)
    return {"won": [day for day in days if day <= today], "streak": int(streak[1]) if streak else 0}


def _won_in(month, view):
    return [date(month.year, month.month, n) for n, day in enumerate(view.days, 1) if day.won]


def _month_before(day):
    """Its first day."""
    return (day.replace(day=1) - timedelta(days=1)).replace(day=1)
