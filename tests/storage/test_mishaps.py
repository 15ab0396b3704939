"""Only wrong content is damage, and a fault in one game costs nothing else."""

import errno
import json
import shutil
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from spider_device.engine import Game
from spider_device.player.packing import pack
from spider_device.player.played import PlayedGame
from spider_device.storage import disk
from spider_device.storage.aside import file_name
from spider_device.storage.reading import read_folder
from spider_device.storage.store import Store
from tests.rigs.helpers import Handheld, wander
from tests.rigs.saves import SAVES, change, contents, sample, unreadable


@pytest.fixture
def folder(tmp_path):
    """Has a game of 40 moves, one set aside, standard scoring and a best time of 600."""
    return sample(tmp_path / "data")


@contextmanager
def playing(folder, game=None):
    with closing(Store(folder)) as store:
        yield Handheld(store=store, game=game, language="en")


def stored(folder):
    player, damage, unread, _ = read_folder(folder)
    assert (damage, unread) == (None, None)
    assert (player.options.scoring, player.tallies[2].best_time) == ("standard", 600)
    return [len(player.current.game.moves), *(game.moves for game in player.aside)]


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (PermissionError(errno.EACCES, "Permission denied"), "permission"),
        (OSError(errno.EIO, "Input/output error"), "Disk error"),
        (MemoryError(), "memory"),
    ],
)
@pytest.mark.parametrize("names", [SAVES, SAVES[:1]])
def test_files_that_cannot_be_read_stay_as_they_are(folder, monkeypatch, error, cause, names):
    before = contents(folder)
    with unreadable(monkeypatch, names, error), playing(folder) as handheld:
        assert (handheld.state["screen"], cause in handheld.state["notice"]) == ("table", True)
        assert handheld.keys("deal")["turn"] == (1 if names == SAVES else 41)
        assert handheld.view.status.warning
    assert contents(folder) == before


def test_a_backup_that_cannot_be_read_is_left_alone_and_stops_no_saving(folder, monkeypatch):
    before = (folder / SAVES[1]).read_bytes()
    with unreadable(monkeypatch, SAVES[1:], PermissionError()), playing(folder) as handheld:
        handheld.keys("deal")
    assert (stored(folder), (folder / SAVES[1]).read_bytes()) == ([41, 1], before)


def test_what_can_be_read_later_is_added_to_what_was_played(folder, monkeypatch):
    with unreadable(monkeypatch, SAVES, PermissionError()):
        store = Store(folder)
        handheld = Handheld(store=store)
        handheld.keys("deal menu choose:new choose:random choose:yes deal")
    with closing(store):
        handheld.keys("deal")
        assert not handheld.view.status.warning
    assert (stored(folder), read_folder(folder).player.tallies[4].played) == ([2, 40, 1], 1)


@pytest.mark.parametrize("mounted_late", [False, True])
def test_a_folder_that_cannot_be_made_at_start_is_tried_at_each_move(folder, mounted_late):
    blocked = folder.with_name("blocked")
    blocked.touch()
    with playing(blocked / "data") as handheld:
        handheld.keys("deal")
        assert handheld.view.status.warning
        blocked.unlink()
        if mounted_late:
            shutil.copytree(folder, blocked / "data")
        handheld.keys("deal")
        player = read_folder(blocked / "data").player
        assert (len(player.current.game.moves), len(player.aside)) == (2, 2 * mounted_late)


def test_a_damaged_version_in_the_backup_costs_nothing(folder):
    backup = folder / SAVES[1]
    backup.write_bytes(backup.read_bytes().replace(b'"version":6', b'"version":7'))
    with playing(folder) as handheld:
        handheld.keys("deal")
    assert (stored(folder), (folder / "save.backup.json.damaged-1").exists()) == ([41, 1], True)


@pytest.mark.parametrize(("names", "moves"), [(SAVES, 0), (SAVES[:1], 40)])
def test_an_impossible_game_costs_only_itself(folder, names, moves):
    change(folder, names, lambda data: data["game"].update(turns=[["deal"]] * 6))
    before = (folder / SAVES[0]).read_bytes()
    with playing(folder) as handheld:
        assert ("last move" if moves else "Damaged save: that game is gone") in handheld.state[
            "notice"
        ]
    assert (stored(folder), (folder / "save.json.damaged-1").read_bytes()) == ([moves, 1], before)


def test_wrong_statistics_come_from_the_backup_and_cost_no_move(folder):
    change(folder, SAVES[:1], lambda data: data.update(statistics={"2": {"won": "many"}}))
    change(folder, SAVES[1:], lambda data: data["game"].update(played=39))
    with playing(folder):
        pass
    assert stored(folder) == [40, 1]


def test_a_damaged_game_that_was_set_aside_costs_only_itself(folder):
    path = folder / "aside" / file_name(read_folder(folder).player.aside[0])
    path.write_text("{")
    with playing(folder) as handheld:
        assert "damaged" in handheld.keys("menu choose:aside select")["notice"]
    assert (stored(folder), Path(f"{path}.damaged-1").read_text()) == ([40], "{")


def test_games_set_aside_are_moved_out_once_and_then_cost_a_move_nothing(tmp_path, monkeypatch):
    folder = sample(tmp_path / "data", version=4)
    games = [pack(PlayedGame.opened(wander(1, number, 3))) for number in range(1, 61)]
    games[7]["turns"] = [["deal"]] * 6
    games[8] = "nonsense"
    change(folder, SAVES, lambda data: data.update(aside=json.loads(json.dumps(games))))
    with playing(folder):
        pass
    touched = []
    for name in ("read_file", "write"):
        real = getattr(disk, name)
        monkeypatch.setattr(disk, name, lambda p, *a, real=real: touched.append(p) or real(p, *a))
    with playing(folder) as handheld:
        handheld.keys("deal")
        assert {path.parent for path in touched} == {folder}
        assert (folder / "save.json").stat().st_size < 3000
        state = handheld.keys("menu choose:new choose:aside down select")
    assert state["columns"] == list(map(list, wander(1, 2, 3).table.columns))
    assert len(stored(folder)) == 1 + 60


def test_a_game_that_is_taken_up_is_in_both_copies_before_its_file_goes(folder):
    with playing(folder) as handheld:
        handheld.keys("menu choose:aside select")
        (folder / "save.json").write_text("")
        player = read_folder(folder).player
    assert (len(player.current.game.moves), [game.moves for game in player.aside]) == (1, [40])


def test_opening_a_game_twice_leaves_no_copy(folder):
    for _ in range(3):
        with playing(folder, Game.numbered(4, 9)):
            pass
    assert stored(folder) == [0, 40, 1]
