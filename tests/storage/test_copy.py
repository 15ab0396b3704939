"""A folder as a zip file, and back. tests/system has the memory card that carries it."""

import io
import zipfile
from datetime import date

import pytest

from spider_device.engine import Game
from spider_device.player.days import Days
from spider_device.player.options import Options
from spider_device.player.player import Player
from spider_device.player.statistics import Tally
from spider_device.storage import copy, zipping
from spider_device.storage.files import RESULTS_FILES
from spider_device.storage.reading import read_folder
from tests.rigs.helpers import as_stored, won_game
from tests.rigs.saves import SAVES, change, contents, sample, saved, unreadable

pytestmark = pytest.mark.usefixtures("quick_disk")


@pytest.fixture
def old(tmp_path):
    return sample(tmp_path / "old")


@pytest.fixture
def zip_file(old, tmp_path):
    (tmp_path / "saves.zip").write_bytes(copy.pack(old))
    return tmp_path / "saves.zip"


def take_in(file, folder):
    return copy.take_in(file, folder).topic


def new_player():
    return Player.new(Game.numbered(1, 1))


def test_a_copy_has_the_records_files_packed_small_and_no_others(old):
    files = contents(old)
    (old / "notes.json").touch()
    (old / "save.json.damaged-1").touch()
    with zipfile.ZipFile(io.BytesIO(content := copy.pack(old))) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    assert members.pop("contents.txt").decode().split() == sorted(files)
    assert members == files
    assert len(content) < 0.6 * sum(map(len, files.values()))


@pytest.mark.parametrize("names", [SAVES, RESULTS_FILES])
def test_no_copy_is_made_of_a_record_that_has_lost_a_part(old, names):
    (old / names[0]).write_text("{")
    assert copy.pack(old)
    (old / names[1]).write_text("{")
    assert copy.pack(old) is None


def test_no_copy_is_made_of_or_taken_over_a_save_that_cannot_be_read(old, zip_file, monkeypatch):
    new = saved(old.with_name("new"), new_player())
    with unreadable(monkeypatch, SAVES[:1], PermissionError()):
        assert (copy.pack(old), take_in(zip_file, new)) == (None, "newer_play")


def test_all_is_taken_in_and_nothing_is_left_to_outrank_it(old, zip_file, tmp_path):
    new = tmp_path / "new"
    for brightness in (20, 40, 60, 80):
        saved(new, new_player()._replace(options=Options(brightness=brightness)))
    (new / "save.new").write_text("{")
    assert take_in(zip_file, new) == "taken"
    assert contents(new).keys() == {"copies", "copies-taken", *contents(old)}
    assert as_stored(read_folder(new).player) == as_stored(read_folder(old).player)


@pytest.mark.parametrize(
    "player",
    [
        Player.new(won_game(1)),
        new_player()._replace(tallies={2: Tally(played=1)}),
        new_player()._replace(days=Days().with_wins(1, date(2027, 1, 1))),
    ],
    ids=["a won game", "statistics", "a day"],
)
def test_these_are_play_too(zip_file, tmp_path, player):
    assert take_in(zip_file, saved(tmp_path / "new", player)) == "newer_play"


def test_games_set_aside_inside_an_older_save_stay_when_it_is_replaced(zip_file, tmp_path):
    new = sample(tmp_path / "new", version=2)
    change(new, SAVES, lambda data: data["game"].update(turns=[], played=0, seconds=0))
    assert take_in(zip_file, new) == "taken"
    assert len(read_folder(new).player.aside) == 2


def test_the_last_two_copies_may_be_replaced(tmp_path):
    copies = [tmp_path / name for name in ("first", "second", "third")]
    for path in copies:
        path.write_text(path.name)
        copy.note_replaceable(tmp_path, path.read_bytes())
    assert [copy.may_replace(path, tmp_path) for path in copies] == [False, True, True]
    (tmp_path / "copies").write_bytes(b"\xff")
    assert not copy.may_replace(copies[-1], tmp_path)


@pytest.mark.parametrize(("spare", "taken"), [(0, "taken"), (-1, "bad_copy")])
def test_the_limit_is_on_the_unpacked_size(old, zip_file, monkeypatch, spare, taken):
    with zipfile.ZipFile(zip_file) as archive:
        size = sum(member.file_size for member in archive.infolist())
    monkeypatch.setattr(zipping, "MAX_BYTES", size + spare)
    assert take_in(zip_file, old.with_name("new")) == taken


@pytest.mark.parametrize(("where", "games"), [(bytes.index, 1), (bytes.rindex, 2)])
def test_a_damaged_name_makes_no_other_game(zip_file, tmp_path, where, games):
    """A name is in its file's header, and again in the list at the end, which can be spared."""
    content = bytearray(whole := zip_file.read_bytes())
    content[where(whole, b"aside/1-4-1") + len("aside/1-4-")] = ord("7")
    zip_file.write_bytes(content)
    news = copy.take_in(zip_file, tmp_path / "new")
    player = read_folder(tmp_path / "new").player
    numbers = [game.number for game in player.ended + player.aside]
    assert (numbers, news.damage.games) == ([9, 1][:games], 2 - games)


def test_a_huge_file_is_not_read_whole(zip_file, monkeypatch):
    monkeypatch.setattr(copy, "MAX_BYTES", 100)
    assert len(copy.read(zip_file)) == 101
