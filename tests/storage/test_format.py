"""What the files hold: all that is saved comes back, and a wrong part costs only itself."""

import json
import zlib
from datetime import date

import pytest

from spider_device.engine import DEAL, Game, Move, write_record
from spider_device.player.days import Days
from spider_device.player.dealing import Deal, Deals, Kind
from spider_device.player.history import Outcome, PastGame
from spider_device.player.keeper import Keeper
from spider_device.player.options import Deck, Level, Options
from spider_device.player.packing import pack, unpack
from spider_device.player.played import PlayedGame
from spider_device.player.player import NO_TALLIES, Player
from spider_device.player.reviews import PastReview
from spider_device.player.statistics import BESTS, Tally
from spider_device.player.stored import Mark, StoredGame, fingerprint
from spider_device.storage import aside, disk
from spider_device.storage.damage import Damage
from spider_device.storage.envelope import VERSION, Damaged, unwrap, wrap
from spider_device.storage.files import RESULTS_FILES
from spider_device.storage.reading import read_folder
from tests.rigs.helpers import TESTS, as_stored, case
from tests.rigs.saves import SAVES, change, contents, sample, saved

pytestmark = pytest.mark.usefixtures("quick_disk")

MARKS = ("proven", "daily", "from_start", "touched", "undone", "assisted", "counted", "untimed")
DAY = date(2027, 1, 31)


def through_json(played):
    return json.loads(json.dumps(pack(played)))


def a_days_game():
    return PlayedGame.dealt(Deal(1, 20270131))


def test_every_part_of_a_record_comes_back(tmp_path):
    kinds = Kind(1), Kind(4, Level.HARD), Kind(2, rules="classic"), Kind(2, Level.EASY, "classic")
    lost = PastGame(4, None, Outcome.LOST, False)
    player = Player(
        a_days_game(),
        Deals(3, 4, dict.fromkeys(kinds, 2), dict.fromkeys(kinds, (1, 10**20 - 1))),
        Options("standard", Deck.RED_BLACK, 20, "nb", False, False, True, False, False, False),
        aside=(StoredGame.of(pack(PlayedGame.opened(case("mixed-run"))), 1),),
        ended=(StoredGame.of(pack(a_days_game()), 1, ended=True),),
        tallies={1: Tally(*range(11)), 2: Tally(), 4: Tally(played=1)},
        history=(
            PastGame(1, 2, Outcome.ASSISTED, True, 1, DAY, 4, 5, 6, "timed", 7, "classic"),
            lost,
            lost._replace(skills={"suit": (9, 2), "deal": (0, 0)}),
            lost._replace(skills={}),
        ),
        reviews=(PastReview(2, 3, "", ("deal", "other")), PastReview(4, None, "whole")),
        days=Days().with_wins(0, DAY).with_wins(4, DAY, date(2020, 2, 29)),
        clock_correction=-1000 * 366 * 24 * 3600,
    )
    found = read_folder(saved(tmp_path, player))
    assert (as_stored(found.player), found.damage) == (as_stored(player), None)


def test_what_is_written_is_the_stored_sample_of_this_format(tmp_path):
    old = sample(tmp_path / "old", VERSION)
    player = read_folder(old).player
    files = {name: disk.read(old / "aside" / name) for name in aside.list_games(old / "aside")}
    aside_game, ended_game = (
        StoredGame.of(files[aside.file_name(game)], game.serial, ended=Mark.ENDED in game.marks)
        for game in player.aside + player.ended
    )
    new = saved(tmp_path / "new", player._replace(aside=(aside_game,), ended=(ended_game,)))
    assert contents(new).keys() == contents(old).keys()
    for name in contents(old):
        assert (new / name).read_bytes() == (old / name).read_bytes()


@pytest.mark.parametrize("mark", MARKS)
def test_each_mark_of_a_game_comes_back_alone(mark):
    played = a_days_game()._replace(level=Level.HARD, bests=BESTS[1:], from_start=False)
    played = played._replace(**{mark: True})
    assert unpack(through_json(played))[1:] == played[1:]


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("go_back", [False, True])
def test_the_other_line_comes_back_with_the_time_that_it_owes(restart, go_back):
    keeper = Keeper(Player.new(Game.numbered(4, 1)), lambda: None)
    for move in (Move(1, 2, 1), DEAL, DEAL):
        keeper.make_turn((move,))
    keeper.add_time(30)
    keeper.restart() if restart else keeper.undo(3)
    for move in (Move(1, 2, 1), Move(3, 6, 1)):
        keeper.make_turn((move,))
    if go_back:
        keeper.go_to(keeper.player.current.other_line, 3)
    played = keeper.player.current
    assert unpack(through_json(played)).lines == played.lines


@pytest.mark.parametrize("moves", [[], [DEAL]])
def test_a_game_from_before_format_3_may_have_been_undone_if_it_was_started(moves):
    opening = write_record(Game.numbered(1, 1))
    packed = {"opening": opening, "turns": [moves] * len(moves), "played": 0, "seconds": 0}
    played, stored = unpack(packed), StoredGame.of(packed, 1)
    assert {played.touched, played.undone, Mark.TOUCHED in stored.marks} == {bool(moves)}
    assert (played.from_start, played.counted) == (True, False)


@pytest.mark.parametrize(("daily", "from_start"), [(False, False), (True, True)])
def test_a_counted_game_of_format_4_can_win_a_day_only_if_it_was_dealt_as_one(daily, from_start):
    packed = pack(a_days_game()._replace(counted=True, daily=daily))
    del packed["from_start"]
    assert unpack(packed).from_start == from_start


def test_a_stored_position_from_mid_game_never_counts_whatever_it_says():
    played = PlayedGame.opened(case("mixed-run"))._replace(from_start=True, counted=False)
    played = unpack(pack(played))
    assert (played.from_start, played.counted) == (False, True)


def test_a_line_of_format_4_is_still_untimed_after_one_more_restart():
    keeper = Keeper(read_folder(TESTS / "saves/version-4-wrong-clock").player, lambda: None)
    keeper.restart()
    keeper.go_to(keeper.player.current.other_line, 5)
    assert keeper.player.current.untimed


def test_a_fingerprint_tells_games_apart_and_outlives_a_file():
    games = [Game.numbered(1, number) for number in (1, 1, 1, 2)]
    games[1].play(DEAL)
    games[2].play(DEAL)
    games[2].undo()
    packed = [pack(PlayedGame.opened(game)) for game in games]
    assert len(set(map(fingerprint, packed))) == 4
    assert fingerprint(unwrap(wrap(packed[1])).data) == fingerprint(packed[1])


@pytest.mark.parametrize(("mark", "letter"), list(zip(Mark, "patsdec", strict=True)))
def test_a_games_file_is_named_as_in_earlier_releases(mark, letter):
    game, name = StoredGame(12, 4, None, 30, mark, 0xABC), f"12-4-0-30-{letter}-00000abc.json"
    assert (aside.file_name(game), aside.game_named(name)) == (name, game)
    assert aside.game_named(f"{name}.damaged-1") is None


def test_the_games_set_aside_come_the_latest_first(tmp_path):
    games = [StoredGame.of(pack(PlayedGame.dealt(Deal(1, n))), n) for n in (11, 10, 9, 2, 1)]
    saved(tmp_path, Player.new(Game.numbered(1, 20))._replace(aside=tuple(games)))
    assert [game.number for game in read_folder(tmp_path).player.aside] == [11, 10, 9, 2, 1]


def test_the_checksum_is_of_the_version_and_the_data_with_sorted_keys_and_no_spaces():
    crc = zlib.crc32(b'6{"a":[1,2],"b":null}')
    file = {"version": VERSION, "crc32": crc, "data": {"b": None, "a": [1, 2]}}
    assert json.loads(wrap(file["data"])) == file
    assert unwrap(json.dumps(file, indent=2).encode()).data == file["data"]


@pytest.mark.parametrize(
    "content", [b"[]", b"{}", b'{"version":"5"}', b"\xff", b"[" * 100_000], ids=range(5)
)
def test_any_other_content_is_damage(content):
    with pytest.raises(Damaged):
        unwrap(content)


def test_no_file_over_the_limit_is_written_or_read(tmp_path, monkeypatch):
    content, path = wrap({"a": 1}), tmp_path / "file"
    monkeypatch.setattr(disk, "MAX_BYTES", len(content))
    disk.write(path, content)
    with pytest.raises(OSError, match="over the limit") as error:
        disk.write(path, content + b" ")
    assert (disk.read(path), "limit" in error.value.strerror) == ({"a": 1}, True)
    path.write_bytes(content + b" ")
    with pytest.raises(Damaged, match="too large"):
        disk.read(path)


WRONG_IN_A_SAVE = [
    {"options": []},
    {"statistics": {"1": {"draws": 1}}},
    {"clock_correction": 1000 * 366 * 24 * 3600 + 1},
    {"deals": {"drawn": 1}},
    {"deals": {"seed": 1, "proven": {"1": [0]}}},
    {"deals": {"seed": 1, "proven": {"1": [10**20]}}},
    {"deals": {"seed": 1, "proven": {"1": [7.0]}}},
    {"pending": {"added": {}, "removed": ["../save.json"]}},
    {"pending": {"added": {"other.json": {}}, "removed": []}},
]
WRONG_IN_A_GAME = [{"seconds": -1}, {"seconds": float("inf")}, {"played": -1}]


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        *((SAVES[0], lambda data, wrong=wrong: data.update(wrong)) for wrong in WRONG_IN_A_SAVE),
        *((SAVES[0], lambda data, w=wrong: data["game"].update(w)) for wrong in WRONG_IN_A_GAME),
        (RESULTS_FILES[0], lambda data: data["history"][0].update(suits=3)),
        (RESULTS_FILES[0], lambda data: data["days"].update({"1": ["2027-02-30"]})),
    ],
)
def test_a_wrong_part_comes_from_the_other_copy(tmp_path, name, edit):
    folder = sample(tmp_path / "data")
    before = read_folder(folder).player
    change(folder, [name], edit)
    wrong = (folder / name).read_bytes()
    damage = Damage(
        last_move=disk.read(folder / SAVES[0])["game"] != disk.read(folder / SAVES[1])["game"]
    )
    found = read_folder(folder)
    assert (as_stored(found.player), found.damage) == (as_stored(before), damage)
    saved(folder, found.player)
    assert (folder / f"{name}.damaged-1").read_bytes() == wrong
    assert read_folder(folder).damage is None


def test_parts_that_are_wrong_in_every_copy_begin_afresh(tmp_path):
    folder = sample(tmp_path / "data")
    parts = ("options", "statistics", "clock_correction", "deals", "pending")
    change(folder, SAVES + RESULTS_FILES, lambda data: data.update(dict.fromkeys(parts, "wrong")))
    player, damage, _, _ = read_folder(folder)
    assert damage == Damage(("options", "statistics"))
    assert (player.options, player.tallies, player.clock_correction) == (Options(), NO_TALLIES, 0)
    assert (player.deals[1:], len(player.current.game.moves)) == ((0, {}, {}), 40)


def test_a_choice_that_is_not_on_offer_gets_its_default_and_is_no_damage(tmp_path):
    folder = sample(tmp_path / "data")
    change(folder, SAVES, lambda data: data["options"].update(brightness=55, deck="gold"))
    change(folder, SAVES, lambda data: data["game"].update(level="brutal"))
    player, damage, _, _ = read_folder(folder)
    assert (player.options[:3], damage) == (("standard", "four_colour", 100), None)
    assert (player.options.level is Level.HARD, player.current.level) == (True, Level.ANY)


def test_what_an_older_save_lacks_is_empty_or_unknown():
    first, third = (read_folder(TESTS / f"saves/version-{n}").player for n in (1, 3))
    assert (first.deals[1:], first.clock_correction, first.days) == ((0, {}, {}), 0, Days())
    assert third.history == ((2, 9, "won", True, 0, *[None] * 6, "house", None, None),)
