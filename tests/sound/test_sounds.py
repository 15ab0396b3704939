"""Which sounds are made, and how they come out of a pin and of the window."""

import json
import subprocess
import sys
import time
from array import array
from contextlib import closing

import pytest
import spidev
from gpiozero.pins.mock import MockPin

from spider_device.cli.extras import sound_and_touch
from spider_device.engine import Game
from spider_device.engine.records import write_record
from spider_device.pins.devices import Beeper
from spider_device.player.changes import SetOption
from spider_device.player.options import Volume
from spider_device.simulator.card_sounds import samples
from spider_device.sound.sounds import Sound
from spider_device.sound.speaker import Speaker
from spider_device.sound.tones import TUNES
from tests.rigs.helpers import Handheld, environment, eventually, game, spawn, won_game
from tests.rigs.rig import Rig, wired


def listening(played=None, board="gamepi20"):
    handheld, heard = Handheld(board, played), []
    handheld.app.sounding.play = lambda sounds, _loud: heard.extend(sounds)
    return handheld, heard


@pytest.mark.parametrize(
    ("keys", "sounds"),
    [
        ("right left", ""),
        ("select back", "lift put"),
        ("select select", "lift put turn"),
        ("down back hold:menu", "put turn undo put turn"),
        ("right select", "refuse"),
        ("back", "refuse"),
        ("deal wait:1 deal", "deal refuse"),
        ("drag:16,35,80,35", "refuse"),
    ],
)
def test_what_each_press_sounds_like(keys, sounds):
    handheld, heard = listening(game("2C | 5S", "KH", "KH", "6D", *["KS"] * 6, stock="AC 2C " * 5))
    handheld.keys(keys)
    assert " ".join(heard) == sounds


def test_a_win_and_a_finish_of_many_turns_are_heard_once():
    won = won_game(1)
    handheld, heard = listening(Game(won.tables[-4], 1))
    handheld.play(*won.moves[-3:])
    assert (heard.count("put"), heard[-1], "run" in heard) == (1, "win", True)


def test_a_script_prints_the_sounds_since_its_last_state_unless_they_are_off(tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(write_record(Game.numbered(1, 1))))
    process = spawn(
        "script", "--board", "epaper-4.2", "--game", tmp_path / "game.json", "--keys", "-"
    )
    lines = "deal\nright\nmenu choose:more choose:options choose:sound\nchoose:sound menu deal\n"
    states = map(json.loads, process.communicate(lines)[0].splitlines())
    assert [state["sounds"] for state in states] == [[], ["deal"], [], ["run"], []]


def test_the_tones_are_short_and_differ():
    assert len({TUNES[sound] for sound in Sound}) == len(Sound)
    assert all(sum(ms for _, ms in TUNES[sound]) < 100 for sound in set(Sound) - {"run", "win"})


@pytest.mark.parametrize(("volume", "duty"), [("off", 0), ("low", 0.05), ("high", 0.25)])
def test_a_tone_comes_on_the_pin_and_ends(tmp_path, volume, duty):
    with Rig("gamepi20") as rig, sound_and_touch(rig.app, lambda: None, tmp_path):
        rig.app.carry_out([SetOption("sound", Volume(volume))])
        pin = spidev.pin(18)
        rig.keys("deal")
        eventually(lambda: not duty or len(pin.states) > 15)
        eventually(lambda: (pin.state, pin.frequency) == (0, None))
        assert max(state for _, state in pin.states) == duty


def test_a_pin_with_no_pwm_is_named_with_the_cure(tmp_path, capsys):
    rig = Rig("waveshare-1.3", config="[sound]\npin = 18", pin_class=MockPin)
    with rig, sound_and_touch(rig.app, lambda: None, tmp_path):
        assert "No sound" in rig.session.notice
        rig.keys("right select select")
    assert "GPIO18 has no PWM, so there is no sound; run `sudo" in capsys.readouterr().err


def test_systemd_has_a_tone_ended_after_a_crash(cli):
    with wired("gamepi20"):
        beeper = Beeper(18)
        beeper.tone(440, 0.25)
        # As if it were another process.
        beeper._device.pin_factory.release_all(beeper._device)
        cli("power", "crash", "--board", "gamepi20")
        assert spidev.pin(18).state == 0


@pytest.mark.skipif(sys.platform != "linux", reason="the kernel's PWM")
def test_a_tone_ends_when_the_game_is_killed(tmp_path):
    (tmp_path / "duty_cycle").write_text("500000")
    code = f"""
import os
from spider_device.pins.pwm import Channel
channel = Channel.__new__(Channel)
channel._path = {str(tmp_path)!r}
channel.stop_at_exit()
assert open(channel.devpath + "/duty_cycle").read() == "500000"
os.kill(os.getpid(), 9)"""
    assert (
        subprocess.run([sys.executable, "-c", code], env=environment(), check=False).returncode
        == -9
    )
    eventually(lambda: (tmp_path / "duty_cycle").read_text() == "0\n")


class Slow:
    rests_after = None

    def __init__(self):
        self.played = []

    def play(self, sound, _loud):
        self.played.append(sound)
        if sound == "refuse":
            raise OSError("it broke")
        time.sleep(0.1)

    def rest(self):
        self.played.append("rest")


def test_a_later_press_cuts_in_and_a_fault_ends_in_silence(capsys):
    voice = Slow()
    with closing(Speaker(voice)) as speaker:
        speaker.play(["put", "turn"], False)
        eventually(lambda: "put" in voice.played)
        speaker.play(["refuse"], False)
        eventually(lambda: "refuse" in voice.played)
    assert voice.played[-3:] == ["put", "refuse", "rest"]
    assert "it broke" in capsys.readouterr().err


@pytest.mark.parametrize("sound", Sound)
def test_the_windows_sounds_are_soft_and_do_not_click(sound):
    wave = array("h", samples(sound))
    assert 2000 < max(map(abs, wave)) < 22000
    assert max(abs(wave[0]), abs(wave[-1])) < 100


@pytest.mark.parametrize("driver", ["disk", "alsa"])
def test_the_window_plays_them_or_with_no_device_prints_nothing(tmp_path, driver):
    code = """
import time
from spider_device.simulator.card_sounds import CardSounds, Sound
voice = CardSounds()
voice.play(Sound.PUT, True)
time.sleep(0.1)
voice.rest()"""
    env = environment(SDL_AUDIODRIVER=driver, SDL_DISKAUDIOFILE=str(tmp_path / "raw"))
    env["ALSA_CONFIG_PATH"] = str(tmp_path / "none")
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, check=True)
    assert done.stdout + done.stderr == b""
    assert driver == "alsa" or any((tmp_path / "raw").read_bytes())
