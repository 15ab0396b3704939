"""The frames of motion, on both kinds of stage."""

import random

import pytest
from PIL import Image, ImageChops

from spider_device.engine import DEAL, Game, Move
from spider_device.engine.game import after_turn
from spider_device.render.big import cards
from spider_device.render.big.stage import BigStage
from spider_device.render.motion import flights
from spider_device.render.motion.film import Drag, Film
from spider_device.render.motion.flights import Site
from spider_device.render.stage import PanelStage
from spider_device.ui.desktop import desktop_view
from spider_device.ui.events import Shortcut
from spider_device.ui.views import STOCK, Spot
from tests.rigs.helpers import Handheld, run, table, wander

BIG = "desktop 800x500"
both = pytest.mark.parametrize("board", ["gamepi20", BIG])
ROW = "AC " * 20
LAST_RUN = table("AS", run("S", low="2"), finished="HDCSHDC")


class Shoot:
    """A stage for the table after a turn, and the places of a table on that board."""

    def __init__(self, board, before, *turn):
        self.board, self.before, self.turn = board, before, turn
        self.after = after_turn(before, turn)
        # A won table would have its dialog in front.
        self.app = app = Handheld(board, Game(before if self.after.won else self.after, 4)).app
        if board == BIG:
            self.stage = BigStage(app.renderer, desktop_view(app.session), app.session.style)
        else:
            self.stage = PanelStage(app.renderer, app.session.screen.view(), app.session.style)

    @property
    def scenes(self):
        return flights.of_turn(self.before, self.turn, self.stage.timing)

    def box(self, position, spot):
        places = Handheld(self.board, Game(position, 4)).app.places()
        return next(place.box for place in places if place.target == spot)

    def still(self, scene, share):
        return rgb(self.stage.finish(self.stage.still(*scene.lying(share)).image))

    def flying(self, scene, share):
        """The box of all that differs from the still table."""
        frame = rgb(Film(self.stage, [scene]).frame(share * scene.seconds))
        return ImageChops.difference(frame, self.still(scene, share)).getbbox()


def rgb(frame):
    return frame.convert("RGB")


def is_at(found, box, slack=3):
    return abs(found[0] - box.x) <= slack and abs(found[1] - box.y) <= slack


@both
def test_moved_cards_set_off_where_they_lay_slow_down_and_arrive_where_they_will_lie(board):
    shoot = Shoot(board, table("2C 2C 2C | 9D 5S 4S", *["KS"] * 6, "6H"), Move(0, 7, 2))
    (scene,) = shoot.scenes
    start, end = shoot.box(shoot.before, Spot(0, 4)), shoot.box(shoot.after, Spot(7, 1))
    assert is_at(shoot.flying(scene, 0), start) and is_at(shoot.flying(scene, 0.999), end)
    way = (shoot.flying(scene, 0.5)[0] - start.x) / (end.x - start.x)
    assert way == pytest.approx(1 - 0.5**shoot.stage.timing.easing, abs=0.02)
    assert Film(shoot.stage, [scene]).frame(scene.seconds) is None


@both
def test_a_dealt_card_comes_from_the_stock_and_the_last_lands_on_the_last_column(board):
    shoot = Shoot(board, table(*["KS"] * 10, stock=ROW), DEAL)
    (scene,) = shoot.scenes
    left, top, *_ = shoot.flying(scene, 0)
    assert shoot.box(shoot.before, Spot(STOCK)).inset(-1).holds(left, top)
    last = scene._replace(flights=scene.flights[-1:])
    assert is_at(shoot.flying(last, 0.999), shoot.box(shoot.after, Spot(9, 1)))


@both
def test_a_finished_run_flies_to_the_slot_that_it_then_fills(board):
    shoot = Shoot(board, table("AS", run("S", low="2"), "9D", finished="HH"), Move(0, 1, 1))
    leaving = shoot.scenes[1]
    left, top, right, bottom = shoot.flying(leaving, 0.999)
    filled = rgb(shoot.stage.finish(shoot.stage.still(shoot.after, {}).image))
    slot = ImageChops.difference(filled, shoot.still(leaving, 0.999)).crop((0, 0, 999, bottom))
    slot_left, slot_top, slot_right, _ = slot.crop((left - 9, 0, right + 9, bottom)).getbbox()
    assert slot_left + slot_right == pytest.approx(right - left + 18, abs=12)
    assert slot_top == pytest.approx(top, abs=3)


def test_a_turning_card_shows_its_back_narrows_and_widens_with_its_face():
    shoot = Shoot(BIG, table("2C | 5S", "6S"), Move(0, 1, 1))
    turning, card = shoot.scenes[1], shoot.box(shoot.after, Spot(0, 0))

    def look(share):
        left, _, right, _ = shoot.flying(turning, share)
        frame = Film(shoot.stage, [turning]).frame(share * turning.seconds)
        red, _, blue = frame.getpixel((card.x + card.width // 2, card.y + 8))
        assert left + right == pytest.approx(2 * card.x + card.width, abs=2)
        return round(4 * (right - left) / card.width), "back" if blue > red + 40 else "face"

    assert list(map(look, (0, 0.25, 0.75, 0.999))) == [
        (4, "back"),
        (2, "back"),
        (2, "face"),
        (4, "face"),
    ]


@both
def test_the_cascade_leaves_trails_from_the_slots_down_to_the_floor_and_no_further(board):
    shoot = Shoot(board, LAST_RUN, Move(0, 1, 1))
    film, timing = Film(shoot.stage, [], won=shoot.after), shoot.stage.timing
    bare = rgb(shoot.stage.finish(shoot.stage.still(shoot.after, {}).image))
    trails = []
    while frame := film.frame((len(trails) + 1.1) * timing.frame):
        is_looked_at = len(trails) % 20 == 0
        trails.append(is_looked_at and ImageChops.difference(rgb(frame), bare).getbbox())
    first, *_, last = lefts = [box for box in trails if box]
    assert len(trails) == shoot.stage.cascade().steps - 1
    assert first[0] > 0.85 * bare.width and first[3] < bare.height / 2
    assert [box[0] for box in lefts] == sorted((box[0] for box in lefts), reverse=True)
    floor = shoot.box(shoot.before, Spot(0)).bottom
    assert (last[0], last[3]) == (0, pytest.approx(floor, abs=2))


def test_a_part_that_would_overfill_the_bus_is_left_out_and_the_rest_is_shown():
    shoot = Shoot("gamepi20", table("AS", run("S", low="2"), stock=ROW), DEAL)
    move = flights.of_turn(shoot.before, (Move(0, 1, 1),), shoot.stage.timing)[0]
    width, height = shoot.stage.sprite(("AS",)).size
    for cards_at_most, seconds in ((1, 0), (2, 0.13), (19, 0.13), (20, 0.41)):
        film = Film(shoot.stage, [*shoot.scenes, move], most_pixels=cards_at_most * width * height)
        assert film.is_over == (not seconds)
        assert not seconds or film.frame(seconds - 0.001)
        assert film.frame(seconds + 0.001) is None


@both
def test_cards_under_the_mouse_are_as_they_lay_and_keep_to_its_offset(board):
    shoot = Shoot(board, table("KD", "9D 8S 7S 6S 5S 4S"))
    held = Site(shoot.before, Spot(1, 1), offset=(150, 20))
    first, last = (shoot.box(shoot.before, Spot(1, index)) for index in (1, 5))
    x, y, width, height = first.joined(last).inset(4)
    frame = rgb(Drag(shoot.stage, held, targets=()).frame(held))
    carried = frame.crop((x + 150, y + 20, x + 150 + width, y + 20 + height))
    lying = rgb(shoot.app.frame()).crop((x, y, x + width, y + height))
    assert max(most for _, most in ImageChops.difference(carried, lying).getextrema()) <= 2
    assert ImageChops.difference(frame.crop((x, y, x + width, y + height)), lying).getbbox()


def test_a_finger_holds_three_cards_at_most_just_above_itself():
    shoot = Shoot("ili9341", table("9D 8S 7S 6S 5S 4S"))
    held = Site(shoot.before, Spot(0, 1), offset=(1, 1), finger=(200, 120))
    sprite = shoot.stage.sprite(held.cards, held)
    assert sprite == shoot.stage.sprite(("8S", "7S", "6S"))
    box = shoot.stage.box(held, sprite.size)
    assert box.x + box.width // 2 == 200
    assert (120 - box.y) * shoot.app.board.pixel_mm == pytest.approx(6, abs=0.2)


def test_the_frame_that_is_painted_in_part_is_always_the_frame_painted_afresh():
    handheld, chance = Handheld(BIG, wander(2, 5, 30)), random.Random(3)
    keys = ["right", "left", "select", "select", "back", "deal", "hint", "menu", "down", "wait:1"]
    window, easel = Image.new("RGB", (800, 500)), handheld.app.renderer.easel
    for step in range(60):
        if step % 9 == 8:
            handheld.app.handle(Shortcut("close"))
        handheld.keys(chance.choice(keys))
        frame = handheld.display.frame
        for x, y, width, height in easel.take_changes():
            window.paste(frame.crop((x, y, x + width, y + height)), (x, y))
        assert ImageChops.difference(window, handheld.app.frame()).getbbox() is None, step


def test_once_the_cards_are_prepared_no_motion_has_to_draw_one():
    cards.without_index.cache_clear()
    shoot = Shoot(BIG, Game.numbered(2, 1).table, DEAL)
    view, style = desktop_view(shoot.app.session), shoot.app.session.style._replace(theme="dark")
    steps = 0
    while shoot.app.renderer.prepare(view, style):
        steps += 1
    drawn = cards.without_index.cache_info().misses
    film = Film(BigStage(shoot.app.renderer, view, style), shoot.scenes)
    assert all(film.frame(tenth / 20) for tenth in range(12))
    assert (steps, cards.without_index.cache_info().misses) == (2 * (1 + 26), drawn)


@both
def test_a_flying_run_is_spread_as_it_will_lie(board):
    shoot = Shoot(board, table("9D 5S 4S 3S", *["KS"] * 6, "6H"), Move(0, 7, 3))
    (scene,) = shoot.scenes
    first, last = (shoot.box(shoot.after, Spot(7, index)) for index in (1, 3))
    _, top, _, bottom = shoot.flying(scene, 0.999)
    assert abs(top - first.y) <= 3 and bottom >= last.y + last.height - 3
