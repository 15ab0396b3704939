"""The service, switching off and the doctor."""

import os
import socket
import tempfile
import threading
import time
from contextlib import closing

import pytest
import spidev

from spider_device.player.options import Options
from spider_device.player.player import Player
from spider_device.storage.reading import read_folder
from spider_device.storage.store import Store
from spider_device.system import battery
from tests.long.crossed_kills import cross_often
from tests.long.power_cuts import cut_often
from tests.rigs.helpers import ROOT, Handheld, eventually, spawn, wander
from tests.rigs.rig import wired


@pytest.fixture
def service(tmp_path):
    """Starts the program as systemd would, and gives the socket that it reports to."""
    # A socket's path must be short.
    with (
        tempfile.TemporaryDirectory() as short,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as ear,
    ):
        ear.bind(f"{short}/notify")
        ear.settimeout(30)
        env = {"STANDIN_BOARD": "waveshare-1.3", "STANDIN_FOLDER": str(tmp_path)}
        env |= {"NOTIFY_SOCKET": f"{short}/notify", "WATCHDOG_USEC": "300000"}
        env |= {"RUNTIME_DIRECTORY": str(tmp_path)}
        started = []

        def start(*args):
            where = ("--board", "waveshare-1.3", "--state-dir", tmp_path / "data")
            started.append(spawn("run", *where, *args, env=env))
            assert ear.recv(99) == b"READY=1"
            return started[-1], ear

        yield start
        for process in started:
            process.kill()
            process.communicate()


@pytest.mark.linux("systemd")
def test_the_service_reports_ready_feeds_the_watchdog_and_asks_to_switch_off(service, tmp_path):
    (tmp_path / "switch-off").touch()
    process, ear = service("--number", 1)
    assert not (tmp_path / "switch-off").exists()
    assert [ear.recv(99), ear.recv(99)] == [b"WATCHDOG=1"] * 2
    (tmp_path / "keys").write_text("16 19 26 26 21")
    assert (process.wait(30), (tmp_path / "switch-off").exists()) == (0, True)
    assert (tmp_path / "asleep").read_text() == "True"


@pytest.mark.linux("systemd")
def test_sigterm_does_not_switch_off(service, tmp_path):
    process, _ = service()
    process.terminate()
    assert (process.wait(30), (tmp_path / "switch-off").exists()) == (0, False)


@pytest.mark.linux("systemd")
def test_a_game_that_kills_the_start_three_times_costs_only_itself(service, tmp_path):
    with closing(Store(tmp_path / "data")) as store:
        store.save(Player.new(wander(4, 1, 5))._replace(options=Options("standard")))
    (tmp_path / "failed-starts").write_text("3")
    process, _ = service()
    process.terminate()
    process.wait(30)
    player = read_folder(tmp_path / "data").player
    assert (player.options.scoring, player.current.game.moves) == ("standard", [])
    assert (tmp_path / "data/save.json.damaged-1").exists()
    assert (tmp_path / "failed-starts").read_text() == "0"


def test_a_crash_in_the_first_frame_is_not_blamed_on_the_save(tmp_path):
    crashing = ROOT / "spider_device/bench/standin"
    env = {"PYTHONPATH": f"{crashing}{os.pathsep}{ROOT}", "SPIDER_BENCH_FIRST_FRAME": "1"}
    with spawn(
        "run", "--board", "gamepi20", env=env | {"RUNTIME_DIRECTORY": str(tmp_path)}
    ) as game:
        assert game.communicate()[0]
    assert (tmp_path / "failed-starts").read_text() == "0"


def test_a_start_is_counted_as_failed_until_the_save_is_open(tmp_path, monkeypatch):
    from spider_device.system.service import Service

    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))
    # Never left, as when the process is killed in there.
    unfinished = []
    for _ in range(3):
        service = Service()
        assert not service.save_is_suspect
        unfinished.append(service.opening_save())
        unfinished[-1].__enter__()
    assert Service().save_is_suspect


def test_a_save_that_cannot_be_drawn_gives_the_error_screen(monkeypatch, capsys):
    monkeypatch.setattr("spider_device.render.renderer.draw_table", lambda *args: 1 / 0)
    handheld = Handheld()
    assert (handheld.state["screen"], handheld.display.frame.size) == ("error", (320, 240))
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_a_late_spi_node_is_waited_for(cli, tmp_path):
    (tmp_path / "c.toml").write_text("power.battery = 'none'")
    with wired("gamepi20") as wiring:
        wiring.open_error = FileNotFoundError(2, "No such file")

        def appear_then_quit():
            wiring.open_error = None
            eventually(lambda: spidev.pin(24).state)
            # Menu, down, right twice, and select: Quit.
            for number in (26, 20, 13, 13, 23):
                # Any sooner, a key's second press would be a bounce.
                time.sleep(0.2)
                spidev.pin(number).drive_low()
                spidev.pin(number).drive_high()

        threading.Timer(0.3, appear_then_quit).start()
        args = ("--board", "gamepi20", "--number", 1, "--config", tmp_path / "c.toml")
        assert cli("run", *args, "--wait", 30) == (0, "", "")


def test_kills_at_random_moments_lose_one_move_at_most(tmp_path):
    assert cut_often(tmp_path, kills=12, seed=1) > 0


def test_kills_where_the_features_cross_lose_nothing(tmp_path):
    assert cross_often(tmp_path, kills=3, seed=1)["table"] > 0


@pytest.fixture
def systemctl(tmp_path, monkeypatch):
    def answer(state):
        (tmp_path / "systemctl").write_text(f"#!/bin/sh\necho {state}\n")
        (tmp_path / "systemctl").chmod(0o755)

    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(battery, "read", lambda *args: None)
    return answer


@pytest.mark.linux("systemd")
def test_the_doctor_names_each_fault_with_its_cure(cli, systemctl):
    systemctl("active")
    with wired("gamepi20") as wiring:
        wiring.open_error = PermissionError(13, "Permission denied")
        status, out, _ = cli("doctor", "--board", "gamepi20")
    faults = [line for line in out.splitlines() if line.startswith("FAULT")]
    assert (status, len(faults), wiring.sent) == (1, 2, 0)
    assert "systemctl stop" in faults[0]
    assert "usermod" in faults[1]


@pytest.mark.linux("systemd")
def test_the_doctor_shows_a_test_pattern_and_tests_the_buttons(cli, systemctl):
    systemctl("inactive")
    with wired("gamepi20") as wiring:
        colours = set()

        def try_buttons():
            eventually(lambda: getattr(wiring.panel, "on", False))
            colours.update(colour for _, colour in wiring.panel.picture().getcolors())
            spidev.pin(23).drive_low()
            spidev.pin(4).drive_low()

        threading.Thread(target=try_buttons).start()
        status, out, _ = cli("doctor", "--board", "gamepi20")
    assert (status, "FAULT" in out) == (0, False)
    assert "pressed select\nheld back\nNot pressed: left, right, up, down, deal" in out
    assert {(255, 0, 0), (0, 255, 0), (0, 0, 255)} <= colours


@pytest.mark.parametrize("config", ["board = 'gamepi20'  # mine", "board = 'gamepi2'"])
@pytest.mark.linux("systemd")
def test_the_report_is_one_text_even_when_the_config_is_wrong(
    cli, systemctl, tmp_path, monkeypatch, config
):
    systemctl("inactive")
    (tmp_path / "journalctl").write_text("#!/bin/sh\necho the last words\n")
    (tmp_path / "journalctl").chmod(0o755)
    (tmp_path / "c.toml").write_text(config)
    (tmp_path / "config.txt").write_text("# a note\ninclude more.txt\n")
    (tmp_path / "more.txt").write_text("dtoverlay=spi0-0cs\n")
    monkeypatch.setattr("spider_device.system.boot_config.PATHS", [tmp_path / "config.txt"])
    with wired("gamepi20") as wiring:
        status, out, err = cli("doctor", "--report", "--config", tmp_path / "c.toml")
    assert (status, err, wiring.sent, "a note" in out) == (0, "", 0, False)
    setting = config.partition("  #")[0]
    for part in ("== Model", "Python 3", setting, "MockFactory", "spi0-0cs", "the last words"):
        assert part in out
    assert ("FAULT overlays" if "mine" in config else "FAULT config") in out


@pytest.mark.parametrize(
    "config",
    [
        "# secret\nboard = 'gamepi20'  # a secret",
        "board = 'gamepi20'\r[power]#secret\rsleep_after = 1 # it's \"secret\"",
        'board = "game # secret',
        None,
    ],
    ids=["right", "with a warning", "wrong", "missing"],
)
@pytest.mark.linux("systemd")
def test_the_report_has_no_home_folder_and_no_comment(
    cli, systemctl, tmp_path, monkeypatch, config
):
    systemctl("inactive")
    (home := tmp_path / "secret name").mkdir()
    monkeypatch.setenv("HOME", str(home))
    (tmp_path / "journalctl").write_text("#!/bin/sh\necho in /home/secret/a and /Users/secret/b\n")
    (tmp_path / "journalctl").chmod(0o755)
    if config:
        (home / "c.toml").write_text(config)
    with wired("gamepi20"):
        status, out, err = cli("doctor", "--report", "--config", home / "c.toml")
    assert (status, "secret" in out + err) == (0, False)
    assert "Config (~/c.toml)" in out and "in ~/a and ~/b" in out
    assert ("warning: ~/c.toml" in err) == ("sleep_after" in (config or ""))


def test_the_menu_offers_the_test_pattern():
    handheld = Handheld("epaper-2.7")
    assert handheld.menu("test")["screen"] == "test_card"
    assert handheld.keys("left back select back")["screen"] == "test_card"
    assert handheld.keys("hold:back")["screen"] == "menu"
