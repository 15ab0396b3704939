"""The card image under QEMU: sudo .venv/bin/python -m tests.long.image_boot IMAGE DIR [CHECK...]

IMAGE is a .img for waveshare-1.3, and is left as it is. DIR is kept for the next run. docs/image.md
lists what is changed for QEMU.
"""

import argparse
import hashlib
import lzma
import random
import shutil
import subprocess
import time
import zipfile
from contextlib import closing
from pathlib import Path
from statistics import median

from spider_device.bench.finger import presses_for
from spider_device.boards.checks import used_pins
from spider_device.boards.config import load_board, names
from spider_device.engine import Game
from spider_device.player.player import Player
from spider_device.storage import copy
from spider_device.storage.reading import read_folder
from spider_device.storage.store import Store
from spider_device.system import installer, program
from spider_device.system.memory_card import CONFIG, REPORT, SAVES
from spider_device.system.target import Target
from tests.rigs.emulator import Machine, Running, check_tools
from tests.rigs.helpers import TESTS, Handheld, with_deals_ready, won_game
from tools.image import boot, disk

BOARD, WON, FRAME = load_board("waveshare-1.3"), won_game(1), 2 * 240 * 240
BOOT_FILES = ("vmlinuz", "initrd.img", "bcm2837-rpi-zero-2-w.dtb", "cmdline.txt", "start.elf")


def run(*command, check=True):
    return subprocess.run(list(map(str, command)), check=check, capture_output=True).stdout


class Card:
    """A copy of the image, and what a laptop can do with it."""

    def __init__(self, image, machine):
        self.machine, self.work = machine, machine.folder / "card"
        shutil.rmtree(self.work, ignore_errors=True)
        self.work.mkdir()
        self.path = Path(shutil.copy(image, self.work / "card.img"))
        self._fat = ("-i", f"{self.path}@@{disk.FAT.start}M")

    def read(self, name):
        return run("mcopy", *self._fat, f"::{name}", "-", check=False)

    def write(self, name, content):
        (self.work / "file").write_bytes(content)
        run("mcopy", "-o", *self._fat, self.work / "file", f"::{name}")

    def bytes_of(self, partition):
        with self.path.open("rb") as file:
            file.seek(partition.start * disk.MIB)
            return file.read(partition.size * disk.MIB)

    def overwrite(self, place, content):
        with self.path.open("r+b") as file:
            file.seek(place)
            file.write(content)

    def player(self):
        """As the next boot will find it."""
        part, saves = self.work / "saves.img", self.work / "saves"
        shutil.rmtree(saves, ignore_errors=True)
        saves.mkdir()
        part.write_bytes(self.bytes_of(disk.SAVES))
        run("e2fsck", "-p", part, check=False)
        run("debugfs", "-R", f"rdump / {saves}", part)
        return read_folder(saves).player

    def switch_on(self, one_core=True):
        """QEMU runs no firmware, so it is given what the firmware would load from the card."""
        kernel, initrd, tree, line = (self.work / name for name in BOOT_FILES[:4])
        for path in (kernel, initrd, tree, line):
            path.write_bytes(self.read(path.name))
        run("fdtput", "-d", tree, "/soc/spi@7e204000", "dmas", "dma-names")
        add_fingers(initrd, self.machine)
        words = f"{line.read_text().strip()} {fingers(2)}"
        return Running(kernel, initrd, tree, words, self.path, one_core=one_core)


def fingers(frames):
    return f"rdinit=/fingers.sh table_bytes={frames * FRAME}"


def add_fingers(initrd, machine):
    folder = machine.folder / "fingers"
    if not folder.exists():
        folder.mkdir()
        shutil.copy(machine.modules / "kernel/buttons.ko", folder)
        configfs = next(machine.modules.rglob("configfs.ko.xz")).read_bytes()
        (folder / "configfs.ko").write_bytes(lzma.decompress(configfs))
    Path(shutil.copy(TESTS / "rigs/standins/fingers.sh", folder)).chmod(0o755)
    initrd.write_bytes(initrd.read_bytes() + boot.archive(folder))


def press(pi, *buttons):
    pins = " ".join(str(BOARD.buttons[button][0]) for button in buttons)
    pi.type(f"press {pins}; echo PRESSED")
    pi.wait_for("^PRESSED")


def ask(pi, command):
    pi.type(f"echo ANSWER $({command})")
    return pi.wait_for("^ANSWER ?(.*)")[1]


def at_the_table(pi):
    return float(pi.wait_for(r"TABLE (\S+)")[1])


def switch_off(pi):
    time.sleep(2)
    press(pi, "menu", "up", "select")
    pi.wait_for("QEMU has ended|Power down")


def saves_of_a_new_game(folder):
    player = Player.new(Game.numbered(1, WON.number))
    player = with_deals_ready(player)
    shutil.rmtree(folder, ignore_errors=True)
    with closing(Store(folder)) as store:
        store.save(player)
    return folder


def with_a_game(image, machine):
    card = Card(image, machine)
    card.write(SAVES, copy.pack(saves_of_a_new_game(card.work / "laptop")))
    return card


def play(pi, made, count):
    """The next moves of the won game. It yields after each."""
    game = Game.numbered(1, WON.number)
    for move in WON.moves[:made]:
        game.play(move)
    twin = Handheld(BOARD.name, game)
    for move in WON.moves[made : made + count]:
        for each in presses_for(twin.session.controls, twin.session.pad, move):
            twin.app.handle(each)
            press(pi, each.button)
        yield len(game.moves)


def life(image, machine):
    """Saves from a laptop, a report from the menu, a switch-off, and a card flashed anew."""
    card = with_a_game(image, machine)
    with card.switch_on() as pi:
        at_the_table(pi)
        press(pi, "back")
        list(play(pi, 0, 3))
        programs = ask(pi, "for p in /proc/[0-9]*; do readlink $p/exe; done | sort -u")
        print("running:", programs)
        assert ask(pi, "cut -d: -f1 /proc/net/dev | tail -n +3") == "lo"
        # The game has gpio-sim's lines, so this tries the Pi's own, which the tree may have taken.
        pins = {pin for name in names() for _, pin in used_pins(load_board(name))}
        claims = f"[periphery.GPIO('/dev/gpiochip0', n, 'in').close() for n in {sorted(pins)}]"
        dimming = "[spider_device.pins.pwm.open_pwm(n).channel for n in (18, 13)]"
        script = f"import periphery, spider_device.pins.pwm; {claims}; print({dimming})"
        python = f"PYTHONPATH={program.HOME} inside -S 900 -G 902 {program.HOME}/venv/bin/python"
        assert ask(pi, f'{python} -c "{script}" 2>&1') == "[0, 1]", pi.said[-1]
        # More, and its last row.
        press(pi, "menu", "up", "up", "select", "up", "select", "menu")
        switch_off(pi)
    report = card.read(REPORT).decode()
    print(report)
    assert "coach: compiled" in report
    assert "FAULT" not in report
    saves, card = card.read(SAVES), Card(image, machine)
    card.write(SAVES, saves)
    with card.switch_on() as pi:
        at_the_table(pi)
    assert card.player().current.game.moves == WON.moves[:3]
    print("CHECK: the saves went from a laptop to a card, and on to one flashed anew")


def wrong_config(image, machine):
    card = Card(image, machine)
    card.write(CONFIG, 'board = "wavshare-1.3"\r\n'.encode("utf-16"))
    with card.switch_on() as pi:
        pi.wait_for("LISTENING")
        written = f"[ -e /proc/1/root/boot/firmware/{REPORT} ] && grep -q 'vfat ro' /proc/1/mounts"
        pi.type(f"until {written}; do sleep 2; done; echo WRITTEN")
        pi.wait_for("^WRITTEN")
    assert "did you mean waveshare-1.3" in card.read(REPORT).decode().split("== Model")[0]
    print("CHECK: a wrong config is named in the report")


def damage(image, machine):
    """Each harm is done to the card as the one before left it."""
    card, start = with_a_game(image, machine), disk.SAVES.start * disk.MIB
    harms = {
        # The third entry of the partition table, and the file system's first block.
        "mended": lambda: (card.overwrite(478, bytes(16)), card.overwrite(start, bytes(4096))),
        "remade": lambda: card.overwrite(start, random.Random(1).randbytes(128 * disk.MIB)),
        # Another system has taken the place.
        "memory": lambda: card.overwrite(478, bytes(16) + table[478:494]),
    }
    with card.path.open("rb") as file:
        table = file.read(512)
    with card.switch_on() as pi:
        at_the_table(pi)
        press(pi, "back")
        list(play(pi, 0, 1))
        switch_off(pi)
    for made, (state, harm) in enumerate(harms.items(), 1):
        harm()
        with card.switch_on() as pi:
            at_the_table(pi)
            said = ask(pi, "cat $run/spider-saves-state")
            press(pi, "menu")
            list(play(pi, made, 1))
            switch_off(pi)
        (card.work / SAVES).write_bytes(card.read(SAVES))
        with zipfile.ZipFile(card.work / SAVES) as archive:
            archive.extractall(card.work / state)
        assert read_folder(card.work / state).player.current.game.moves == WON.moves[: made + 1]
        assert said == state
        print(f"CHECK: the saves' partition was '{state}', and the game went on")


def cuts(image, machine, count=30):
    """Half come while it boots or switches off, and half in play."""
    card, chance, made, lost = with_a_game(image, machine), random.Random(1), 0, 0

    def fingerprint():
        parts = [card.bytes_of(disk.ROOT), *map(card.read, BOOT_FILES)]
        return hashlib.sha256(b"".join(parts)).digest()

    before = fingerprint()
    with card.switch_on() as pi:
        at_the_table(pi)
        boot_seconds = time.monotonic() - pi.began
    for cut in range(count):
        when = ("boot", "play", "boot", "play", "switch-off", "play")[cut % 6]
        played = made
        with card.switch_on() as pi:
            if when == "boot":
                time.sleep(boot_seconds * chance.uniform(0.2, 1))
            else:
                at_the_table(pi)
                *_, played = play(pi, made, chance.randint(1, 4))
                if when == "switch-off":
                    press(pi, "menu", "up", "select")
                    pi.type("until grep -q 'vfat rw' /proc/1/mounts; do :; done; echo WRITING")
                    pi.wait_for("^WRITING|QEMU has ended|Power down")
                time.sleep(chance.uniform(0, 0.3))
        moves = card.player().current.game.moves
        print(f"cut {cut + 1}, in {when}: {len(moves)} of {played} moves are there", flush=True)
        assert moves == WON.moves[: len(moves)], f"a press went astray: {moves[made:]}"
        assert max(played - 1, made) <= len(moves) <= played, "more than the last move is lost"
        made, lost = len(moves), lost + played - len(moves)
        assert fingerprint() == before
    with card.switch_on() as pi:
        at_the_table(pi)
        assert ask(pi, "cat $run/spider-saves-state") == ""
    print(
        f"CHECK: {count} cuts lost {lost} moves, and left the root and the boot files as they were"
    )


def speed(image, machine, rounds=2):
    """Against Debian's own boot, with the installer's units and the same program."""
    root, other = machine.folder / "ordinary", machine.folder / "ordinary.img"
    card = with_a_game(image, machine)
    shutil.rmtree(root, ignore_errors=True)
    machine.copy_debian(root)
    (card.work / "root.img").write_bytes(card.bytes_of(disk.ROOT))
    run("fsck.erofs", f"--extract={card.work}/root", card.work / "root.img")
    run("cp", "-a", card.work / "root" / program.HOME[1:], root / "opt")
    target = Target(root, dry_run=False)
    installer.add_units(target)
    installer.add_links(target)
    target.write(installer.CONFIG, f'board = "{BOARD.name}"'.encode())
    target.write("/etc/modprobe.d/qemu.conf", b"blacklist vc4\nblacklist dwc2\n")
    run("systemd-sysusers", f"--root={root}")
    saves_of_a_new_game(target.path(installer.DATA))
    other.unlink(missing_ok=True)
    run("mkfs.ext4", "-q", "-d", root, other, "2G")
    initrd = Path(shutil.copy(machine.folder / "initrd", card.work / "ordinary-initrd"))
    spi = card.work / "spi"
    for name in ("modules", "proc", "sys"):
        (spi / name).mkdir(parents=True)
    driver = next(machine.modules.rglob("spi-bcm2835.ko.xz")).read_bytes()
    (spi / "modules/0-spi-bcm2835.ko").write_bytes(lzma.decompress(driver))
    initrd.write_bytes(initrd.read_bytes() + boot.archive(spi))
    add_fingers(initrd, machine)
    files = (machine.kernel / f"boot/vmlinuz-{machine.version}", initrd, machine.folder / "pi.dtb")
    ours, theirs, pictures = [], [], []
    for _ in range(rounds):
        with card.switch_on(one_core=False) as pi:
            pictures.append(float(pi.wait_for(r"PICTURE (\S+)")[1]))
            ours.append(at_the_table(pi))
        line = f"quiet systemd.mask=getty.target systemd.default_timeout_start_sec=600 {fingers(1)}"
        with Running(*files, line, other) as pi:
            theirs.append(at_the_table(pi))
    print(f"CHECK: a picture after {pictures} s and the table after {ours}, against {theirs}")
    print(f"CHECK: that is {median(ours) / median(theirs):.2f} of the time")


def main():
    checks = {check.__name__: check for check in (life, wrong_config, damage, speed, cuts)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("image", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("checks", nargs="*", default=list(checks), help=", ".join(checks))
    args = parser.parse_args()
    check_tools()
    args.folder.mkdir(parents=True, exist_ok=True)
    machine = Machine(args.folder.resolve())
    for name in args.checks:
        checks[name](args.image, machine)


if __name__ == "__main__":
    main()
