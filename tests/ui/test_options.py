"""What every option needs, so that a new one can't be half added, and where the deck applies."""

from contextlib import closing

import pytest

from spider_device import text
from spider_device.engine import Game
from spider_device.player.changes import SetOption
from spider_device.player.options import CHOICES, Deck, Options
from spider_device.storage.store import Store
from spider_device.ui.screens.options import BIG_TABLES_OWN
from tests.rigs.helpers import ROOT, Handheld, wander

# These are chosen under New game and Train. The last is not chosen.
ELSEWHERE = ("level", "puzzle_kind", "puzzle_level", "tips_due")
IN_THE_MENU = [name for name in Options._fields if name not in (*ELSEWHERE, *BIG_TABLES_OWN)]


def test_every_option_has_its_values():
    missing = set(Options._fields) - {*CHOICES, "language", "tips_due"}
    assert not missing, "add these to CHOICES in player/options.py"


def test_every_option_is_in_the_menu():
    missing = set(IN_THE_MENU) - set(Handheld().menu("options")["rows"])
    assert not missing, "list these in ui/screens/options.py"


def test_every_option_is_in_the_manual():
    words, manual = text.load("en"), (ROOT / "docs" / "reference.md").read_text("utf-8")
    section = manual.split("\n## Options\n")[1].split("\n## ")[0]
    rows = [line for line in section.splitlines() if line.startswith("|")]
    labels = [words(f"options.{name}") for name in (*IN_THE_MENU, *BIG_TABLES_OWN)]
    missing = [label for label in labels if not any(label in row for row in rows)]
    assert not missing, "add these to the table in docs/reference.md"


def test_the_big_tables_own_options_are_there_alone():
    assert set(BIG_TABLES_OWN) <= set(Handheld("desktop").menu("options")["rows"])
    assert not {*BIG_TABLES_OWN, "group_table"} & set(Handheld().menu("options")["rows"])


def test_every_option_is_saved(tmp_path):
    with closing(Store(tmp_path)) as store:
        handheld = Handheld(store=store)
        for name, values in CHOICES.items():
            other = next(value for value in values if value != getattr(Options(), name))
            handheld.app.carry_out([SetOption(name, other)])
        handheld.app.save_now()
    with closing(Store(tmp_path)) as store:
        assert store.player.options == handheld.player.options != Options()


@pytest.mark.parametrize(
    ("reviewed", "on_the_table", "deck"), [(4, 1, Deck.FOUR_COLOUR), (2, 4, Deck.RED_BLACK)]
)
@pytest.mark.parametrize(("row", "screen"), [("look", "timeline"), ("plan", "plan")])
def test_an_ended_game_is_shown_in_its_own_deck(reviewed, on_the_table, deck, row, screen):
    handheld = Handheld(game=Game.numbered(reviewed, 1))
    handheld.play(*wander(reviewed, 1, 12).moves)
    handheld.deal_number(2, on_the_table)
    handheld.menu("review", "mistake_1")
    assert handheld.keys(f"choose:{row}")["screen"] == screen
    assert handheld.session.style.deck is deck
