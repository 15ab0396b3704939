"""Set SPIDER_NEW_REFERENCES=1 to draw the reference images again. Then look at them."""

import os
import string
from itertools import pairwise

import pytest
from helpers import TESTS, Handheld, game, run, wander
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops

from spider_device import text
from spider_device.boards.config import load_board
from spider_device.cli.gallery import sheet
from spider_device.cli.scripting import row_keys
from spider_device.engine.cards import RANK, RANKS, run_length
from spider_device.files import shipped
from spider_device.gallery import scenes
from spider_device.render import cards, folding
from spider_device.render.fonts import font
from spider_device.render.footer import draw_footer
from spider_device.render.layout import Layout
from spider_device.render.sprites import suit_sprite
from spider_device.render.theme import theme_for
from spider_device.ui.views import Footer

LAYOUT_BOARDS = ["waveshare-1.3", "gamepi20", "ili9488", "epaper-2.7", "epaper-2.13", "epaper-4.2"]
LAYOUTS = [Layout(*board.size, board.eink) for board in map(load_board, LAYOUT_BOARDS)]
every_layout = pytest.mark.parametrize("layout", LAYOUTS, ids=LAYOUT_BOARDS)


@pytest.mark.parametrize("board", LAYOUT_BOARDS)
def test_reference_images(board):
    path, drawn = TESTS / "references" / f"{board}.png", sheet(load_board(board), "en")
    if os.environ.get("SPIDER_NEW_REFERENCES"):
        drawn.quantize(32, dither=Image.Dither.NONE).save(path, optimize=True)
    reference = Image.open(path).convert("RGB")
    assert drawn.size == reference.size
    assert ImageChops.difference(drawn, reference).getbbox() is None


@pytest.mark.parametrize("board", scenes.BOARDS)
@pytest.mark.parametrize("language", text.languages())
def test_every_screen_fits_with_each_row_selected(board, language):
    for name in scenes.SCENES:
        app = scenes.stage(name, load_board(board), language)
        screen = app.session.screen
        for place, key in enumerate(row_keys(screen.view()) or [""] * getattr(screen, "count", 1)):
            screen.selected, screen.page = key or 0, place
            app.renderer.draw(screen.view())
            assert app.renderer.clipped == [], name


@every_layout
@pytest.mark.parametrize("language", text.languages())
def test_every_notice_fits(layout, language):
    words = text.load(language)
    values = {"n": 888, "select": "[Start]", "rank": words("rank.J"), "suit": words("suit.H")}
    for key, notice in words.strings.items():
        if key.startswith(("notice.", "hint.")) or key.endswith("_short"):
            footer = Footer(notice=notice.format(**values))
            assert draw_footer(footer, layout, theme_for(layout.mono, "red_black")).clipped == []


@pytest.mark.parametrize("language", text.languages())
def test_a_language_has_every_string_with_the_same_blanks(language):
    def blanks(strings):
        return {
            key: {name for _, name, _, _ in string.Formatter().parse(value) if name}
            for key, value in strings.items()
            if not key.endswith("_one")
        }

    assert blanks(text.load(language).strings) == blanks(text.load("en").strings)


@pytest.mark.parametrize("path", sorted(shipped("fonts").glob("*.pcf")), ids=lambda path: path.stem)
def test_every_glyph_exists(path):
    face = font(path.stem)
    strings = [value for name in text.languages() for value in text.load(name).strings.values()]
    missing = face.glyph("\u4e00").tobytes()
    for char in set("".join(strings) + "←→↑↓…") - set(" \n"):
        assert face.glyph(char).getbbox(), char
        assert face.glyph(char).tobytes() != missing, char


@pytest.mark.parametrize(
    ("environ", "language"),
    [
        ({"LANG": "nb_NO.UTF-8"}, "nb"),
        ({"LANG": "nn_NO"}, "nb"),
        ({"LANG": "de_DE"}, "en"),
        ({"LC_ALL": "C", "LANG": "nb_NO"}, "en"),
        ({"LANG": "en_GB", "LANGUAGE": "sv:no"}, "nb"),
        ({}, "en"),
    ],
)
def test_the_language_follows_the_locale(environ, language):
    assert text.locale_language(environ) == language


@every_layout
def test_a_rank_never_touches_its_suit_and_all_cards_differ(layout):
    theme = theme_for(layout.mono, "red_black")
    faces = {card: cards.face(card, "free", layout, theme).image for card in RANK}
    assert len({face.tobytes() for face in faces.values()}) == 52
    for card, face in faces.items():
        inked = face.point(lambda ink: ink != theme.card)
        used = "".join(map(str, inked.getprojection()[0])).strip("0")
        suit = suit_sprite(card[1], layout.glyph, layout.mono).getbbox()
        assert used[suit[0] - suit[2] - 1] == "0", card


@pytest.mark.parametrize("height", [7, 9, 13])
def test_a_club_has_a_neck_and_a_spade_has_none(height):
    def narrows(suit):
        sprite = suit_sprite(suit, height, True)
        rows = [sprite.crop((0, y, sprite.width, y + 1)) for y in range(height // 2 + 1)]
        middles = [row.tobytes()[sprite.width // 2 - 1] for row in rows]
        return any(above and not below for above, below in pairwise(middles))

    assert (narrows("C"), narrows("S")) == (True, False)


runs = st.tuples(st.sampled_from("SHDC"), st.integers(0, 12), st.integers(0, 11))


@every_layout
@given(st.lists(runs, min_size=1, max_size=30), st.integers(0, 10), st.integers(0, 12))
def test_any_column_fits_and_shows_what_can_move(layout, parts, face_down, lifted):
    pieces = [run(suit, RANKS[high], RANKS[max(0, high - more)]) for suit, high, more in parts]
    column = tuple(" ".join(pieces).split()[:90])
    lifted = min(lifted, run_length(column))
    strips = folding.fit(column, face_down, layout, lifted)
    shown = {strip.first for strip in strips if strip.kind == "card"}
    assert sum(strip.height for strip in strips) <= layout.column_height
    assert {len(column) - count for count in (1, run_length(column), lifted or 1)} <= shown
    assert sum(strip.cards for strip in strips) == len(column) + face_down


@pytest.mark.parametrize("board", LAYOUT_BOARDS)
def test_every_card_of_the_tallest_column_can_be_brought_into_view(board):
    column = " ".join(run(suit, "K", "2") for suit in "SHDCSH").split()

    def frame(cards):
        handheld = Handheld(board, game("4H 4H 4H 4H 4H | " + " ".join(cards), "3D"))
        handheld.menu("view")
        return handheld.display.frame.tobytes()

    plain = frame(column)
    for index in range(0, len(column), 5):
        assert frame([*column[:index], "AD", *column[index + 1 :]]) != plain


def test_face_down_cards_leave_no_trace():
    one = wander(4, 1, 0)
    other = game(
        *("2C " * down + "| " + cards[-1] for cards, down in zip(*one.table[:2], strict=True))
    )
    frames = [Handheld(game=each).display.frame.crop((0, 22, 320, 220)) for each in (one, other)]
    assert frames[0].tobytes() == frames[1].tobytes()
