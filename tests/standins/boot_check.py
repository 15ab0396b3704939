"""Runs inside the machine that tests/boot.py boots."""

import os
import pwd
import signal
import subprocess
import sys
import time
import traceback
from pathlib import Path

from PIL import Image

sys.path.insert(0, "/opt/spider-device")
from spider_device.storage.folder import Folder

RUNTIME, DATA = Path("/run/spider-device"), Path("/var/lib/spider-device")
LEFT, UP, SELECT, BACK, MENU = 5, 6, 21, 20, 16


def service(name):
    command = ["systemctl", "show", "--value", "-p", name, "spider-device"]
    return subprocess.check_output(command, text=True).strip()


def until(what, condition):
    give_up = time.monotonic() + 240
    while not condition():
        assert time.monotonic() < give_up, what
        time.sleep(0.5)
    print(f"CHECK: {what}")


def press(*pins):
    for pin in pins:
        (RUNTIME / "keys").write_text(str(pin))
        time.sleep(1.5)


def cards_on_panel():
    """How much of the table is white."""
    if not (RUNTIME / "panel.png").exists():
        return 0
    strip = Image.open(RUNTIME / "panel.png").convert("L").crop((0, 22, 240, 220))
    return strip.histogram()[255]


def moves():
    return len(Folder(DATA).read().player.current.game.moves)


def ready():
    until("ready", lambda: service("SubState") == "running")
    until("a picture is drawn", lambda: (RUNTIME / "panel.png").exists())
    pid = int(service("MainPID"))
    user = pwd.getpwuid(Path(f"/proc/{pid}").stat().st_uid).pw_name
    assert user == "spider-device", user
    print(f"CHECK: running as {user} on {os.uname().machine}")
    return pid


def first():
    pid = ready()
    press(BACK)
    until("the table is drawn", lambda: cards_on_panel() > 1500)
    press(LEFT, SELECT)
    until("a deal is saved", lambda: moves() == 1)
    (RUNTIME / "panel.png").unlink()
    os.kill(pid, signal.SIGKILL)
    until("back after a kill", lambda: service("MainPID") not in ("0", str(pid)))
    ready()
    press(LEFT, SELECT)
    until("a second deal is saved", lambda: moves() == 2)
    time.sleep(70)
    assert service("NRestarts") == "1", "the watchdog was not fed"
    print("CHECK: the watchdog is fed")
    press(SELECT)
    print("CHECK: pull the plug")


def second():
    ready()
    until("the game is resumed", lambda: moves() == 3 and cards_on_panel() > 1500)
    press(BACK)
    until("with its undo history", lambda: moves() == 2)
    press(MENU, UP)
    print("CHECK: switching off")
    press(SELECT)


try:
    (first if "check=first" in Path("/proc/cmdline").read_text() else second)()
except Exception:
    traceback.print_exc()
    subprocess.call(["journalctl", "-b", "-u", "spider-device", "--no-pager", "-n", "40"])
    print("CHECK: failed")
