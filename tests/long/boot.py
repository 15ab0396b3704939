"""The installed game on real kernel drivers: sudo .venv/bin/python -m tests.long.boot DIR

It builds a Debian arm64 system in DIR, runs the installer in it, and boots it three times as a
Pi 3 under QEMU. standins/boot_check.py says what is checked in there. DIR is kept for the next run.
"""

import argparse
import json
import shutil
import sys
from contextlib import closing
from pathlib import Path

from spider_device.bench.pressing import presses_for
from spider_device.engine import Game
from spider_device.player.player import Player
from spider_device.storage.store import Store
from tests.rigs.emulator import Machine, check_tools, inside, run
from tests.rigs.helpers import ROOT, Handheld, with_deals_ready, won_game

BOARD = "waveshare-1.3"
FILES = {
    "boot/firmware/config.txt": "dtparam=audio=on\n[cm4]\notg_mode=1\n",
    # QEMU's SPI controller raises no interrupts. The test drives I2C bus 1 itself.
    "etc/modprobe.d/qemu.conf": "options spi_bcm2835 polling_limit_us=1000000\n"
    "blacklist i2c_bcm2835\nblacklist vc4\nblacklist dwc2\n",
    # Everything is slower by far, but the unit itself is as installed.
    # QEMU resets the machine as soon as its watchdog is started.
    "etc/systemd/system.conf.d/qemu.conf": "[Manager]\nDefaultTimeoutStartSec=600\n"
    "RebootWatchdogSec=0\n",
    "etc/systemd/system/wiring.service": "[Unit]\nDefaultDependencies=no\n"
    "After=systemd-udev-trigger.service\nBefore=spider-device.service\n"
    "[Service]\nType=oneshot\nExecStart=sh -e /opt/standins/wiring.sh\n"
    "StandardOutput=journal+console\n[Install]\nWantedBy=multi-user.target\n",
    "etc/systemd/system/boot-check.service": "[Unit]\nAfter=wiring.service\n[Service]\n"
    "ExecStart=/opt/spider-device/venv/bin/python -u /opt/standins/boot_check.py\n"
    "StandardOutput=tty\n[Install]\nWantedBy=multi-user.target\n",
    "usr/lib/systemd/system-shutdown/boot-check": "#!/bin/sh\n"
    "exec /opt/spider-device/venv/bin/python -u /opt/standins/boot_check.py halted >/dev/console\n",
}
# Raspberry Pi OS has this package, which older installers ask for, and Debian does not.
LGPIO = (
    "Package: python3-lgpio\nVersion: 0\nArchitecture: all\nMaintainer: none\nDescription: none\n"
)


def install(root, commit=None):
    clone = root / "root/spider-device"
    shutil.rmtree(clone, ignore_errors=True)
    clone.mkdir()
    if commit:
        archive = run("git", "-C", ROOT, "archive", commit, capture_output=True).stdout
        run("tar", "-x", "-C", clone, input=archive)
        (clone / "lgpio/DEBIAN").mkdir(parents=True)
        (clone / "lgpio/DEBIAN/control").write_text(LGPIO)
        inside(root, "cd /root/spider-device; dpkg-deb --build lgpio; dpkg --install lgpio.deb")
    else:
        for folder in ("spider_device", "fonts", "systemd"):
            shutil.copytree(ROOT / folder, clone / folder)
        shutil.copy(ROOT / "pyproject.toml", clone)
    inside(root, f"cd /root/spider-device; python3 -m spider_device install --board {BOARD}")


def build(root, machine, upgrade_from):
    if not root.exists():
        machine.copy_debian(root)
    for name, content in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content)
        (root / name).chmod(0o755 if content.startswith("#!") else 0o644)
    # So that pip reaches its index just as it does outside.
    shutil.copy("/etc/ssl/certs/ca-certificates.crt", root / "etc/ssl/certs")
    shutil.copy("/etc/hosts", root / "etc")
    shutil.copytree(ROOT / "tests/rigs/standins", root / "opt/standins", dirs_exist_ok=True)
    if upgrade_from:
        install(root, upgrade_from)
    install(root)
    inside(root, "systemctl enable wiring boot-check")


def lay_out_a_game(root):
    """A saved one-suit deal, and the buttons that win it."""
    won, data = won_game(1), root / "var/lib/spider-device"
    shutil.rmtree(data, ignore_errors=True)
    player = Player.new(Game.numbered(1, won.number))
    # With the next deals proven, no search runs while the wake-ups are counted.
    player = with_deals_ready(player)
    with closing(Store(data)) as store:
        store.save(player)
    handheld, moves = Handheld(BOARD, Game.numbered(1, won.number)), []
    for move in won.moves:
        moves.append([])
        for press in presses_for(handheld.session.controls, handheld.session.pad, move):
            handheld.app.handle(press)
            moves[-1].append(press.button)
    (root / "opt/standins/moves.json").write_text(json.dumps(moves))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--upgrade-from", metavar="COMMIT", help="install this one first")
    args = parser.parse_args()
    check_tools()
    folder = args.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    machine, root, card = Machine(folder), folder / "root", folder / "card.img"
    build(root, machine, args.upgrade_from)
    lay_out_a_game(root)
    card.unlink(missing_ok=True)
    run("mkfs.ext4", "-q", "-d", root, card, "2G")
    endings = {
        "play": "CHECK: pull the plug",
        "resume": "CHECK: halted, and the power stays on",
        "switch_off": "CHECK: halted, and the power is cut",
    }
    said = []
    for stage, ending in endings.items():
        stops = ("CHECK: pull the plug", "CHECK: failed", "CHECK: halted")
        said += machine.boot(card, f"check={stage}", stops).splitlines()
        if ending not in said[-8:]:
            sys.exit(f"the {stage} boot failed")
    print("", *(line for line in said if line.startswith("CHECK")), sep="\n")


if __name__ == "__main__":
    main()
