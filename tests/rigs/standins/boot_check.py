"""Runs inside the machine of tests/long/boot.py. The kernel's command line names the stage."""

import json
import os
import pwd
import signal
import subprocess
import sys
import time
import traceback
from pathlib import Path

from smbus2 import SMBus

sys.path.insert(0, "/opt/spider-device")
from spider_device.boards.config import load_board
from spider_device.storage.reading import read_folder

DATA, CONFIG = Path("/var/lib/spider-device"), Path("/etc/spider-device/config.toml")
BOARD = load_board("waveshare-1.3")
PISUGAR = 0x57


def service(name):
    command = ["systemctl", "show", "--value", "-p", name, "spider-device"]
    return subprocess.check_output(command, text=True).strip()


def until(what, condition):
    give_up = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < give_up, what
        time.sleep(0.5)
    print(f"CHECK: {what}")


def line(pin, what):
    return (
        next(Path("/sys/devices/platform/gpio-sim.0").glob("gpiochip*")) / f"sim_gpio{pin}/{what}"
    )


def press(*buttons):
    """Each bounces on its way down, and on its way up."""
    for button in buttons:
        with line(BOARD.buttons[button][0], "pull").open("wb", buffering=0) as pull:
            for new, old, seconds in ((b"down", b"up", 0.06), (b"up", b"down", 0.12)):
                for level in (new, old, new):
                    pull.write(b"pull-" + level)
                time.sleep(seconds)


def saved():
    return read_folder(DATA).player


def spi_bytes():
    return int(Path("/sys/class/spi_master/spi0/statistics/bytes_tx").read_text())


def ready():
    until("ready", lambda: service("SubState") == "running")
    pid = int(service("MainPID"))
    user = pwd.getpwuid(Path(f"/proc/{pid}").stat().st_uid).pw_name
    assert user == "spider-device", user
    assert not service("DropInPaths")
    return pid


def restart_with(config):
    CONFIG.write_text(config)
    subprocess.check_call(["systemctl", "restart", "spider-device"])


def count_wake_ups(what, most, seconds=60):
    """Each time that a thread of the service goes to sleep, it has been woken."""

    def sleeps():
        threads = Path(f"/sys/fs/cgroup{group}/cgroup.threads").read_text().split()
        texts = (Path(f"/proc/{thread}/status").read_text() for thread in threads)
        return sum(int(text.split("\nvoluntary_ctxt_switches:")[1].split()[0]) for text in texts)

    group = service("ControlGroup")
    before, sent = sleeps(), spi_bytes()
    time.sleep(seconds)
    rate = (sleeps() - before) / seconds
    print(f"CHECK: {rate:.2f} wake-ups a second {what}, and {spi_bytes() - sent} bytes sent")
    assert rate <= most


def fit_a_pisugar():
    """i2c-stub is only memory, so it shows what was written, and acts on none of it."""
    subprocess.check_call(["modprobe", "i2c-stub", f"chip_addr={PISUGAR}"])
    subprocess.check_call(["udevadm", "settle"])
    Path("/dev/i2c-1").symlink_to("/dev/i2c-0")
    with SMBus(1) as bus:
        for register, value in {0x2A: 64, 0x22: 0x0F, 0x23: 0x10, 0x02: 0x7C}.items():
            bus.write_byte_data(PISUGAR, register, value)
    until("the game takes the PiSugar's button", lambda: pisugar(0x03) == 0x10)


def pisugar(register):
    with SMBus(1) as bus:
        return bus.read_byte_data(PISUGAR, register)


def play():
    ready()
    assert spi_bytes() > 2 * 240 * 240
    until("the backlight is on", lambda: line(BOARD.backlight, "value").read_text() == "1\n")
    moves = json.loads(Path("/opt/standins/moves.json").read_text())
    press(*moves[0])
    time.sleep(5)
    count_wake_ups("with the table lit and the clock running", 3)
    for buttons in moves[1:]:
        press(*buttons)
        time.sleep(0.3)
    until("the game is won", lambda: saved().current.game.won)
    assert len(saved().current.game.moves) == len(moves)
    print(f"CHECK: by {sum(map(len, moves))} bouncing presses, with none missed or doubled")
    assert service("NRestarts") == "0"
    time.sleep(3)
    print("CHECK: pull the plug")


def resume():
    pid = ready()
    moves = len(saved().current.game.moves)
    assert (saved().current.game.won, saved().tallies[1].won) == (True, 1)
    press("back")
    until("it is resumed, with its undo history", lambda: len(saved().current.game.moves) < moves)
    os.kill(pid, signal.SIGKILL)
    until("it is back after a kill", lambda: service("MainPID") not in ("0", str(pid)))
    ready()
    restart_with('board = "epaper-2.7"')
    time.sleep(40)
    count_wake_ups("on e-ink", 0.5)
    restart_with('board = "ili9341"\npower.dim_after = 15')
    duty = Path("/sys/class/pwm/pwmchip0/pwm0/duty_cycle")
    until("the kernel's PWM lights the panel", lambda: duty.read_text() == "2500000\n")
    until("and dims it", lambda: duty.read_text() == "625000\n")
    restart_with('board = "waveshare-1.3"\npower.sleep_after = 15')
    until("it sleeps", lambda: line(BOARD.backlight, "value").read_text() == "0\n")
    time.sleep(5)
    count_wake_ups("asleep", 0.5)
    fit_a_pisugar()
    time.sleep(15)
    count_wake_ups("asleep, with a PiSugar", 1.5)
    subprocess.check_call(["systemctl", "stop", "spider-device"])
    assert pisugar(0x03) == 0
    report = subprocess.check_output(["spider-device", "doctor", "--report"], text=True)
    print(report)
    assert "FAULT" not in report
    subprocess.call(["systemctl", "reboot"])


def switch_off():
    ready()
    fit_a_pisugar()
    print("CHECK: its button is held")
    with SMBus(1) as bus:
        bus.write_byte_data(PISUGAR, 0x03, 0x18)


def halted():
    """systemd runs this beside the game's own hook."""
    time.sleep(40)
    cut = pisugar(0x09) and pisugar(0x02) == 0x4C
    print("CHECK: halted, and the power", "is cut" if cut else "stays on")
    time.sleep(5)


try:
    stage = Path("/proc/cmdline").read_text().partition("check=")[2].split()[0]
    # A finger keeps its pace however busy the machine is.
    os.sched_setscheduler(0, os.SCHED_FIFO | os.SCHED_RESET_ON_FORK, os.sched_param(1))
    globals()[sys.argv[1] if sys.argv[1:] else stage]()
except Exception:
    traceback.print_exc(file=sys.stdout)
    subprocess.call(["journalctl", "-b", "-u", "spider-device", "--no-pager", "-n", "40"])
    print("CHECK: failed")
