"""Folders and zips that each release really wrote, and versions that are not what they say."""

import json
import re
import shutil
from contextlib import closing
from datetime import date

import pytest

from spider_device.boards.config import load_board
from spider_device.engine import DEAL
from spider_device.player.statistics import Tally
from spider_device.storage import calibration, copy, disk
from spider_device.storage.damage import Damage
from spider_device.storage.envelope import VERSION, TooNew, unwrap, wrap
from spider_device.storage.files import RESULTS_FILES
from spider_device.storage.reading import read_folder
from spider_device.storage.store import Store
from tests.rigs.helpers import TESTS, Handheld, as_stored
from tests.rigs.saves import SAVES, contents, sample, saved, wrap_as

pytestmark = pytest.mark.usefixtures("quick_disk")

RELEASES = ("0.1.0", "0.2.0", "0.3.0")


def release(folder, name):
    return shutil.copytree(TESTS / f"saves/release-{name}", folder)


def relabel(paths, version):
    for path in paths:
        path.write_bytes(re.sub(rb'"version":\d+', b'"version":%d' % version, path.read_bytes()))


def opened(folder):
    """The player after a start, and the length of each stored game."""
    with closing(Store(folder)) as store:
        store.save(player := store.player)
        assert (store.damage, store.obstacle) == (None, None)
        games = [store.open_game(each) for each in player.aside + player.ended]
    return player, sorted(len(played.game.moves) for played in games)


@pytest.mark.parametrize(
    ("name", "source", "moves", "scoring", "history", "games"),
    [
        ("0.1.0", "folder", 12, "standard", [6, 5], [1]),
        ("0.2.0", "folder", 12, "standard", [6, 5], [1, 96, 169]),
        ("0.2.0", "zip", 12, "standard", [6, 5], [1, 96, 169]),
        ("0.3.0", "folder", 1, "classic", [5, 20261120, 77, 6, 5], [5, 6, 8, 96, 119, 169]),
        ("0.3.0", "zip", 1, "classic", [5, 20261120, 77, 6, 5], [5, 6, 8, 96, 119, 169]),
    ],
)
def test_what_a_release_wrote_opens_whole_but_for_its_false_best_time(
    tmp_path, name, source, moves, scoring, history, games
):
    folder = tmp_path / "data"
    if source == "zip":
        assert copy.take_in(TESTS / f"saves/release-{name}.zip", folder) == ("taken", Damage())
    else:
        release(folder, name)
    stored = disk.read(TESTS / f"saves/release-{name}/save.json")["statistics"]
    assert (stored["1"]["best_time"], stored["2"]["best_time"]) == (9, 504)
    stored["1"] |= {"best_time": None, "best_timed_score": None}
    for _ in range(2):
        player, lengths = opened(folder)
        assert (len(player.current.game.moves), player.options.scoring) == (moves, scoring)
        assert ([game.number for game in player.history], lengths) == (history, games)
        assert player.tallies == {int(suits): Tally(**each) for suits, each in stored.items()}
    assert {disk.read_file(folder / each).version for each in SAVES + RESULTS_FILES} == {VERSION}


def test_the_last_release_keeps_its_days_reviews_other_line_and_calibration(tmp_path):
    player, _ = opened(folder := release(tmp_path / "data", "0.3.0"))
    assert (player.days.won, player.reviews[0][1:]) == (
        [date(2026, 11, 20)],
        (61, "", ("suit", "column")),
    )
    assert (len(player.current.other_line), player.options.language) == (40, "nb")
    fit = calibration.recall(folder, load_board("pitft-2.8"), "stmpe610")
    assert fit == pytest.approx((0, 0.08, -10, 0.06, 0, -8))


@pytest.mark.parametrize(("seconds", "stays"), [(0, False), (29, False), (30, True)])
def test_the_upgrade_drops_a_best_time_under_30_seconds_and_no_other(tmp_path, seconds, stays):
    data = disk.read(TESTS / "saves/version-4/save.json")
    data["statistics"]["2"] |= {"best_time": seconds, "best_timed_score": 23688}
    data["game"]["bests"] = ["best_time", "fewest_moves"]
    (tmp_path / "save.json").write_bytes(wrap_as(4, data))
    player = read_folder(tmp_path).player
    bests = player.tallies[2].best_time, player.tallies[2].best_timed_score
    assert bests == ((seconds, 23688) if stays else (None, None))
    assert player.current.bests == ("best_time", "fewest_moves")[0 if stays else 1 :]


@pytest.mark.parametrize("version", [VERSION, VERSION - 1])
def test_a_quick_time_in_the_present_format_stays_even_if_its_version_is_lowered(tmp_path, version):
    player = read_folder(sample(tmp_path / "old")).player
    tallies = {**player.tallies, 1: Tally(played=1, won=1, best_time=9, best_timed_score=23723)}
    folder = saved(tmp_path / "old", player._replace(tallies=tallies))
    relabel([folder / "save.json"], version)
    assert read_folder(folder).player.tallies == tallies


def test_the_checksum_covers_the_version():
    file = json.loads(wrap({"a": 1}))
    for label in (0, VERSION - 1, VERSION + 1):
        assert unwrap(json.dumps(file | {"version": label}).encode()) == ({"a": 1}, VERSION, label)
    with pytest.raises(TooNew):
        unwrap(wrap_as(VERSION + 1, {"a": 1}))


@pytest.mark.parametrize("version", range(3, VERSION + 1))
@pytest.mark.parametrize("label", [0, 6, 7, 9])
@pytest.mark.parametrize("has_a_backup", [False, True])
def test_one_changed_version_is_damage_that_costs_nothing(tmp_path, version, label, has_a_backup):
    folder = sample(tmp_path / "data", version)
    before = as_stored(read_folder(folder).player)._replace(deals=None)
    if not has_a_backup:
        (folder / SAVES[1]).unlink()
    relabel([folder / SAVES[0]], label)
    with closing(Store(folder)) as store:
        assert as_stored(store.player)._replace(deals=None) == before
        assert (store.damage, store.obstacle) == (None if label == version else Damage(), None)
        Handheld(store=store).play(DEAL)
    assert len(opened(folder)[0].current.game.moves) == 41


def as_a_later_format(paths):
    for path in paths:
        path.write_bytes(wrap_as(VERSION + 1, disk.read(path)))


@pytest.mark.parametrize(
    ("version", "make_newer"),
    [
        (VERSION, lambda folder: as_a_later_format(folder.rglob("*.json"))),
        (VERSION, lambda folder: as_a_later_format([folder / "save.json"])),
        (VERSION, lambda folder: relabel(folder.rglob("*.json"), VERSION + 1)),
        (VERSION, lambda folder: relabel(folder.glob("save*.json"), VERSION + 1)),
        (3, lambda folder: relabel(folder.rglob("*.json"), 7)),
        (3, lambda folder: ((folder / SAVES[1]).unlink(), relabel([folder / SAVES[0]], 99))),
    ],
    ids=["all", "the first so far", "all raised", "saves raised", "old ones raised", "far raised"],
)
def test_a_newer_releases_files_are_left_untouched(tmp_path, version, make_newer):
    make_newer(folder := sample(tmp_path / "data", version))
    before = contents(folder)
    with closing(Store(folder)) as store:
        handheld = Handheld(store=store, language="en")
        assert "newer version" in handheld.state["notice"]
        handheld.keys("deal")
    assert (contents(folder), copy.pack(folder)) == (before, None)
