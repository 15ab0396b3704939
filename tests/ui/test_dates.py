"""The calendar and the clock."""

from datetime import date, datetime, timedelta

import pytest

from spider_device.engine import DEAL
from spider_device.player.days import Days
from spider_device.player.history import Outcome, PastGame
from spider_device.ui.events import Choose, Hover, Scroll
from spider_device.ui.screens.clock import ClockMenu, likely_today
from spider_device.ui.screens.daily import CalendarScreen, WhichDay
from spider_device.ui.screens.new_game import NewGameMenu
from spider_device.ui.screens.options import OptionsMenu
from tests.ui.reader import FOUR, NINE, Reader

pytestmark = pytest.mark.usefixtures("asked")
TODAY = date(2027, 3, 17)


def on(day, board=NINE):
    reader = Reader(board)
    reader.set_date(day)
    return reader


def calendar(board=NINE):
    return on(TODAY, board).open(CalendarScreen, suits=2, today=TODAY)


def chosen(reader):
    return f"{reader.view.selected} {reader.view.title}"


@pytest.mark.parametrize(
    ("keys", "day", "notice"),
    [
        ("left", "16 March 2027", ""),
        ("left left right", "16 March 2027", ""),
        ("up up up", "24 February 2027", ""),
        ("up up down", "10 March 2027", ""),
        ("left down", "17 March 2027", "That day has not come yet"),
        ("up " * 58, "11 February 2026", "The calendar goes no further back"),
        ("hint", "17 March 2027", "That button does nothing here"),
    ],
    ids=range(7),
)
def test_moving_about_the_calendar(keys, day, notice):
    reader = calendar().after(keys)
    assert (chosen(reader), reader.notice) == (day, notice)


def test_a_page_turns_to_the_nearest_day_of_the_next_month():
    reader = calendar()
    days = [chosen(reader.tell(Scroll(rows))) for rows in (-1, -1, 1, 1)]
    assert days == ["28 February 2027", "31 January 2027", "1 February 2027", "1 March 2027"]
    four = calendar(FOUR)
    assert (four.footer[2:], four.spare_keys[0]) == (["X Play", "hold X Month", "Y Back"], "Month")
    assert chosen(four.after("hold:select")) == "28 February 2027"


def test_the_calendar_marks_the_days_won_and_those_still_to_come():
    reader = calendar()
    assert (reader.view.note, reader.footer) == ("2 suits. No streak yet.", ["A Play", "B Back"])
    reader.give(days=Days().with_wins(1, date(2027, 3, 2), date(2027, 3, 16)))
    view = reader.view
    assert [number for number, day in enumerate(view.days, 1) if day.won] == [2, 16]
    assert [day.can_be_played for day in view.days] == [True] * 17 + [False] * 14
    assert (view.first_weekday, view.weekdays[0], view.note) == (
        0,
        "Mo",
        "2 suits. 1 day won so far.",
    )
    first = on(date(2026, 1, 2)).open(CalendarScreen, suits=1, today=date(2026, 1, 2)).after("up")
    assert (chosen(first), first.view.days[0].can_be_played) == ("1 January 2026", True)


def test_a_click_chooses_a_day_and_a_second_plays_it():
    reader = calendar().tell(Choose("3"))
    assert chosen(reader) == "3 March 2027"
    reader.tell(Choose("3"))
    assert (reader.game.suits, reader.game.number, reader.player.current.proven) == (
        2,
        20270303,
        False,
    )
    assert reader.notice == "The deal of 3 Mar 2027"


def test_a_day_that_is_begun_goes_on_and_the_other_game_is_set_aside():
    reader = calendar().after("select deal")
    reader.open(CalendarScreen, suits=2, today=TODAY).after("select")
    assert (reader.name, reader.game.moves, reader.player.aside) == ("table", [DEAL], ())
    reader.open(CalendarScreen, suits=1, today=TODAY).after("select")
    assert (reader.game.suits, reader.notice) == (1, "17 Mar 2027. Other game set aside")
    reader.open(CalendarScreen, suits=2, today=TODAY).after("select")
    assert (reader.game.suits, reader.game.moves) == (2, [DEAL])


def test_todays_row_says_whether_the_deal_is_proven_or_won():
    reader = on(TODAY).open(NewGameMenu).tell(Hover("today"))
    assert (reader.rows["today"], reader.view.note) == ("Deal of the day: 17 Mar", "No streak yet.")
    reader.session.findings.daily[4, 20270317, "house"] = True
    assert reader.view.note == "This deal is proven winnable"
    reader.give(days=Days().with_wins(1, TODAY))
    assert reader.view.note == "You have won today's deal."
    assert reader.tell(Hover("calendar")).view.note == "1 day won so far."
    assert reader.tell(Choose("calendar")).view.note.startswith("4 suits")
    assert reader.keys("select")["proven"]


def test_with_no_clock_the_day_is_asked_for_and_then_the_time():
    reader = on(None, FOUR).open(WhichDay, suits=2)
    assert (chosen(reader), reader.view.note) == ("1 December 2026", "Which day is it today?")
    assert chosen(reader.after("left hold:select right")) == "2 January 2027"
    reader.after("select")
    assert (reader.view.title, reader.footer[-1]) == ("What time is it?", "Y Skip")
    assert list(reader.rows.values()) == ["Hour: 12", "Minute: 00", "Set the clock"]
    assert (reader.game.suits, reader.game.number) == (2, 20270102)
    reader.after("choose:hour choose:set")
    assert (reader.session.device.now(), reader.notice) == (
        datetime(2027, 1, 2, 13),
        "The clock is set",
    )


@pytest.mark.parametrize(
    ("day", "part", "keys", "note"),
    [
        (date(2027, 1, 31), "day", "right", "1 Jan 2027, 12:00"),
        (date(2027, 2, 1), "day", "left", "28 Feb 2027, 12:00"),
        (date(2027, 1, 31), "month", "right", "28 Feb 2027, 12:00"),
        (date(2027, 1, 31), "month", "left", "31 Dec 2027, 12:00"),
        (date(2027, 12, 1), "month", "right", "1 Jan 2027, 12:00"),
        (date(2028, 2, 29), "year", "right", "28 Feb 2029, 12:00"),
        (TODAY, "year", "left left", "17 Mar 2050, 12:00"),
        (TODAY, "hour", "left " * 13, "17 Mar 2027, 23:00"),
        (TODAY, "minute", "left", "17 Mar 2027, 12:55"),
        (TODAY, "minute", "left right", "17 Mar 2027, 12:00"),
    ],
    ids=range(10),
)
def test_each_part_of_the_clock_goes_round_by_itself(day, part, keys, note):
    reader = on(day).open(ClockMenu).tell(Hover(part)).after(keys)
    assert (reader.view.note, reader.tell(Hover("set")).view.note) == (note, note)
    assert reader.session.today == day


def test_the_clock_starts_from_the_present_minute_and_options_show_it():
    assert on(None).open(OptionsMenu).tell(Hover("clock")).view.note.startswith("Not set")
    reader = Reader(read_clock=lambda: datetime(2027, 3, 7, 9, 4, 30, 500))
    reader.open(OptionsMenu).tell(Hover("clock"))
    assert reader.view.note == "7 Mar 2027, 09:04"
    rows = list(reader.after("select").rows.values())
    assert rows[:5] == ["Day: 7", "Month: Mar", "Year: 2027", "Hour: 09", "Minute: 04"]
    assert reader.screen.handle(Choose("set"))[0].now == datetime(2027, 3, 7, 9, 4)


@pytest.mark.parametrize(
    ("played", "won", "guess"),
    [
        (None, None, date(2026, 12, 1)),
        (TODAY, date(2028, 1, 1), TODAY + timedelta(days=1)),
        (None, TODAY, TODAY + timedelta(days=1)),
        (date(2020, 1, 1), None, date(2026, 12, 1)),
        (date(2050, 12, 31), None, date(2050, 12, 31)),
    ],
)
def test_the_first_guess_at_the_date(played, won, guess):
    history = tuple(PastGame(1, 1, Outcome.LOST, False, day=day) for day in (None, played))
    days = Days().with_wins(1, *([won, date(2026, 2, 2)] if won else []))
    assert likely_today(Reader().player._replace(history=history, days=days)) == guess


def test_a_day_whose_game_no_longer_counts_is_dealt_anew():
    reader = calendar().after("select deal")
    reader.mark(counted=True)
    for _ in range(2):
        reader.open(CalendarScreen, suits=2, today=TODAY).after("select")
        assert (reader.game.number, reader.game.moves) == (20270317, [])
        reader.open(CalendarScreen, suits=1, today=TODAY).after("select")
