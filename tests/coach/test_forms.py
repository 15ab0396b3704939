"""The core, compiled and as plain Python."""

import shutil
import subprocess
import sys

import pytest

from spider_device.coach import network
from spider_device.coach.core.judge import Judge
from spider_device.coach.core.parts import COMPILED, Heap
from spider_device.coach.core.piles import Costs, Piles
from tests.rigs.helpers import TESTS, environment

# It changes with the search and the networks. Change it only when that is what you meant.
SIGNATURE = "648a78c7"


def python(*arguments, **more):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=environment() | more, capture_output=True, text=True)


@pytest.mark.parametrize("form", ["compiled", "plain"])
def test_both_forms_give_the_same_answers(form):
    if form == "compiled" and not COMPILED:
        pytest.skip("not compiled; run `python -m spider_device.coach.build`")
    done = python("-m", "tests.rigs.signature", SPIDER_PLAIN_PYTHON="1" * (form == "plain"))
    assert done.stdout.split() == [form, SIGNATURE]


def test_an_edit_is_not_hidden_by_what_was_compiled_before(tmp_path):
    shutil.copytree(TESTS.parent / "spider_device", tmp_path / "spider_device")
    check = ("-P", "-m", "spider_device.coach.form")
    assert python(*check, PYTHONPATH=str(tmp_path)).returncode == (not COMPILED)
    with (tmp_path / "spider_device/coach/core/lines.py").open("a") as source:
        source.write("# An edit\n")
    done = python(*check, PYTHONPATH=str(tmp_path))
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: Piles(Costs()).column(bytes([14]), 0),
        lambda: Piles(Costs()).column(bytes([200]), 0),
        lambda: Piles(Costs()).find_moves([], False),
        lambda: Piles(Costs()).find_moves([None] * 10, False),
        lambda: (piles := Piles(Costs())).after([piles.empty] * 10, 0, 1, 5),
        lambda: (piles := Piles(Costs())).after([piles.empty] * 10, 0, 99, 0),
        lambda: Heap().pop(),
        lambda: network.shipped(1).sums().swap(7, 7),
        lambda: network.shipped(1).sums().worth(12),
        lambda: Judge(network.sums(1), 0, bytes([200])),
    ],
)
def test_bad_input_is_an_error_and_no_crash(misuse):
    with pytest.raises((ValueError, IndexError, AttributeError)):
        misuse()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-2],
        lambda data: data[:-1] + bytes([data[-1] ^ 1]),
        lambda data: data.replace(b'"shared": ', b'"shared": 1'),
        lambda data: data.partition(b"\n")[2],
    ],
)
def test_a_damaged_network_is_refused(tmp_path, damage):
    path = tmp_path / "2-suit.bin"
    path.write_bytes(damage((network.FOLDER / path.name).read_bytes()))
    with pytest.raises(ValueError, match="damaged"):
        network.read(path)
