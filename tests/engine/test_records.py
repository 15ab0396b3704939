import json
import subprocess

import pytest

from spider_device.engine import Game, read_record, write_record
from tests.rigs.helpers import COMMAND, TESTS, environment, run, wander, won_game

CLEAN = json.dumps(write_record(wander(4, 2, 30)), indent=1)


def changed(**changes):
    return json.dumps(write_record(Game.numbered(4, 1)) | changes)


def with_card(card):
    return changed().replace('"8H"', f'"{card}"', 1)


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_won_games_replay(cli, suits):
    status, out, _ = cli("replay", TESTS / "games" / f"{suits}-suit.json")
    state = json.loads(out)
    assert (status, state["won"], state["runs"]) == (0, True, 8)
    assert state["score"] == won_game(suits).points + 700_000 // 30


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.lower().encode(),
        CLEAN.replace('"T', '"10').encode(),
        CLEAN.replace("{", '{"name": "Bjørn",', 1).encode("cp1252"),
    ],
    ids=["bom", "crlf", "utf-16", "utf-16 without bom", "lower", "10", "unknown key"],
)
def test_a_record_as_people_save_it(content):
    assert write_record(read_record(content)) == json.loads(CLEAN)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (CLEAN[:200], "cut short"),
        ("[]", "JSON object"),
        ("Talon: 4H 2S KD\n<5C> <8D> 3H", "no game record.*spider-device deal"),
        ('{"suits": 4 "number": 1}', "line 1, column 13"),
        ("[" * 100_000, "too deep"),
        ("{}", "no cards"),
        (with_card("1X"), "unknown card '1X'"),
        (with_card("9H"), "wrong pack"),
        (changed(suits=2), "wrong pack"),
        (changed(suits=3), "1, 2 or 4"),
        (changed(face_down=[9] * 10), "face_down"),
        (changed(seconds=-1), "seconds"),
        (changed(moves=["deal", [0, 1]]), "move 2"),
        (changed(moves=[[0, 1, 1]]), "move 1, [0, 1, 1], is illegal: 8H can't go on JC"),
        (changed(moves=["deal"] * 6), "move 6"),
        (changed(moves=["deal"] * 50_001), "limit of 50,000"),
        (" " * 2_000_001, "limit of 2,000,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_record_gets_one_line(refused, tmp_path, content, cause):
    (tmp_path / "game.json").write_text(content)
    said = refused("replay", tmp_path / "game.json")
    assert all(part in said for part in cause.split(".*"))


def test_missing_suits_count_as_finished_runs():
    columns = [run("S", low="2").split(), ["AS"], *[[]] * 8]
    game = read_record({"columns": columns, "face_down": [0] * 10, "stock": []})
    assert len(game.table.finished) == 7
    game.play((1, 0, 1))
    assert game.won


def test_deal_pipes_into_replay():
    def output(*args, text=None):
        command = [*COMMAND, *args]
        return subprocess.run(command, input=text, env=environment(), capture_output=True).stdout

    record = output("deal", "--suits", "2", "--number", "9")
    assert json.loads(output("replay", "-", text=record))["stock"] == json.loads(record)["stock"]
