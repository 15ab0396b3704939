"""The GIF of a script: every frame comes back as it was shown, for as long as it was."""

import gc
import random
from contextlib import closing

import pytest
from PIL import Image, ImageSequence

from spider_device.cli import gif
from spider_device.displays.display import Moment


def scenes(count, mode):
    """Each differs from the one before in a box of its own."""
    chance, picture = random.Random(1), Image.new("RGB", (64, 48), "green")
    for number in range(count):
        x, y = number % 20 * 3, number // 20 * 4
        picture.paste(tuple(chance.randrange(200, 256) for _ in "RGB"), (x, y, x + 3, y + 4))
        yield picture.convert(mode)


def filmed(frames, path):
    with closing(gif.Gif(now=lambda: 0)) as taken:
        for frame in frames:
            taken.add(frame, Moment.FRESH)
        taken.save(path)
    with Image.open(path) as written:
        return [
            (f.convert("RGB").tobytes(), f.info["duration"])
            for f in ImageSequence.Iterator(written)
        ]


@pytest.mark.parametrize("mode", ["RGB", "P", "1"])
@pytest.mark.parametrize("count", [1, 5, 30])
def test_the_latest_frames_come_back_exactly(tmp_path, monkeypatch, capsys, mode, count):
    monkeypatch.setattr(gif, "MAX_FRAMES", 5)
    frames = list(scenes(count, mode))
    expected = [frame.convert("RGB").tobytes() for frame in frames[-5:]]
    durations = [400] * (len(expected) - 1) + [2000]
    assert filmed(frames, tmp_path / "a.gif") == list(zip(expected, durations, strict=True))
    assert ("only the last 5" in capsys.readouterr().err) == (count > 5)


def test_frames_that_are_alike_become_one(tmp_path):
    first, second = scenes(2, "RGB")
    shown = filmed([first, first, first, second, second], tmp_path / "a.gif")
    assert [duration for _, duration in shown] == [1200, 2400]


def test_no_more_pictures_are_in_memory_after_many_frames():
    def pictures():
        return sum(type(each) is Image.Image for each in gc.get_objects())

    before = pictures()
    with closing(gif.Gif(now=lambda: 0)) as taken:
        for frame in scenes(100, "RGB"):
            taken.add(frame, Moment.MOVING)
        assert pictures() - before <= 4
