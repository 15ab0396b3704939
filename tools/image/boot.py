"""The FAT partition's files: the firmware, the kernel, the device trees and the first program."""

import gzip
import json
import lzma
import shutil
from pathlib import Path

from spider_device.boards import config
from spider_device.system import memory_card

from . import disk, host

FILES = Path(__file__).parent / "files"
_FIRMWARE = ("bootcode.bin", "start.elf", "fixup.dat", "start4.elf", "fixup4.dat")
_MODELS = (
    *("bcm2837-rpi-zero-2-w", "bcm2837-rpi-3-a-plus", "bcm2837-rpi-3-b", "bcm2837-rpi-3-b-plus"),
    "bcm2711-rpi-4-b",
)
_MODULES = (
    # Python and systemd would both wait for random numbers.
    *("bcm2835-rng", "iproc-rng200"),
    # The card is found while the rest load.
    *("bcm2835", "fixed", "gpio-regulator", "sdhci-iproc"),
    # The CPU's full speed; the panel, the gauge and the backlight; and switching off.
    *("cpufreq-dt", "raspberrypi-cpufreq", "spi-bcm2835", "i2c-bcm2835", "i2c-dev", "pwm-bcm2835"),
    "bcm2835_wdt",
    *("crc32c_generic", "erofs", "ext4", "vfat", "nls_cp437", "nls_ascii"),
)


def lay_out(folder: Path, parts: Path, board: str, table: bytes) -> None:
    """`table` is the card's first sector."""
    version = next((parts / "usr/lib/modules").iterdir()).name
    folder.mkdir()
    for name in _FIRMWARE:
        shutil.copy(parts / "usr/lib/raspi-firmware" / name, folder)
    for name in ("config.txt", "cmdline.txt"):
        shutil.copy(FILES / name, folder)
    shutil.copy(parts / f"boot/vmlinuz-{version}", folder / "vmlinuz")
    (folder / memory_card.CONFIG).write_text(settings(board), encoding="utf-8", newline="\r\n")
    overlay = folder.with_name("pins.dtbo")
    host.run("dtc", "-q", "-@", "-I", "dts", "-o", overlay, FILES / "pins.dtso")
    for model in _MODELS:
        base, tree = parts / f"usr/lib/linux-image-{version}/broadcom", folder / f"{model}.dtb"
        host.run("fdtoverlay", "-i", base / tree.name, "-o", tree, overlay)
        # On the Zero 2 W the GPIO controller itself holds pins 4 to 11, and SPI would not start.
        if b"pinctrl-0" in host.run("fdtget", "-p", tree, "/soc/gpio@7e200000").split():
            host.run("fdtput", "-d", tree, "/soc/gpio@7e200000", "pinctrl-0", "pinctrl-names")
    first = folder.with_name("initramfs")
    _lay_out_initramfs(first, parts, version, table)
    (folder / "initrd.img").write_bytes(archive(first))


def settings(board: str) -> str:
    boards = "\n".join(f"#   {name:17} {config.load_board(name).title}" for name in config.names())
    text = (FILES / memory_card.CONFIG).read_text(encoding="utf-8")
    return text.replace("@BOARDS@", boards).replace("@BOARD@", json.dumps(board))


def archive(folder: Path) -> bytes:
    """As the kernel unpacks it."""
    names = "\n".join(str(path.relative_to(folder)) for path in sorted(folder.rglob("*")))
    return gzip.compress(host.run("cpio", "-o", "-H", "newc", "-R", "0:0", feed=names, cwd=folder))


def _lay_out_initramfs(folder: Path, parts: Path, version: str, table: bytes) -> None:
    for name in ("dev", "etc", "proc", "sys", "root", "modules"):
        (folder / name).mkdir(parents=True)
    shutil.copy(parts / "usr/bin/busybox", folder)
    (folder / "table").write_bytes(table)
    script = (FILES / "init").read_text().replace("@SAVES_OPTIONS@", " ".join(disk.SAVES_OPTIONS))
    script = script.replace("@SPARE_OPTIONS@", " ".join(disk.SPARE_OPTIONS))
    (folder / "init").write_text(script)
    (folder / "init").chmod(0o755)
    if not (parts / "usr/lib/modules" / version / "modules.dep").exists():
        host.run("depmod", "-b", parts, version)
    # This computer's own settings for modules have no say.
    where = ("-C", "/dev/null", "-d", parts, "-S", version)
    steps = host.run("modprobe", *where, "-a", "--show-depends", *_MODULES).decode().splitlines()
    files = dict.fromkeys(Path(step[7:].strip()) for step in steps if step.startswith("insmod "))
    for number, file in enumerate(files):
        name = f"modules/{number:02}-{file.name.removesuffix('.xz')}"
        (folder / name).write_bytes(lzma.decompress(file.read_bytes()))
