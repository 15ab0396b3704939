"""The read-only root: Debian's systemd and Python, and the game as the installer lays it out."""

import contextlib
import io
import os
import shlex
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from spider_device.system import installer, memory_card, program
from spider_device.system.target import Target

from . import host

_FILES = Path(__file__).parent / "files"
_ID = 900
_GROUPS = (installer.USER, "spi", "gpio", "i2c")
# Of systemd's own units, only the targets, the journal and those that switch off are kept.
_KEPT_UNITS = (
    *("*.target", "systemd-journald.service", "systemd-journald.socket"),
    *("systemd-poweroff.service", "systemd-reboot.service", "systemd-halt.service"),
)
_UNUSED = (
    *("usr/share/man", "usr/share/info", "usr/share/locale", "usr/lib/*/gconv", "usr/lib/udev"),
    *("usr/lib/systemd/*-generators", "usr/lib/systemd/user", "etc/systemd/system/*"),
    *("usr/lib/systemd/systemd-networkd*", "usr/lib/systemd/network", "usr/bin/networkctl"),
    *("usr/lib/python3.*/pydoc_data", "usr/lib/python3.*/_pyrepl", "usr/lib/python3.*/unittest"),
    *("usr/lib/python3.*/test", "var/cache/*", "var/lib/*", "etc/apt", "packages.txt"),
)
_SETTINGS = {
    # Nobody can log in: there is no password, no console and no program for it.
    "etc/passwd": "root:*:0:0::/root:/bin/false\n"
    f"{installer.USER}:*:{_ID}:{_ID}::{installer.DATA}:/bin/false\n",
    "etc/group": "root:*:0:\n"
    + "".join(f"{name}:*:{_ID + at}:{installer.USER}\n" for at, name in enumerate(_GROUPS)),
    "etc/hostname": "spider\n",
    # With one of its own, systemd takes no boot for the first.
    "etc/machine-id": "5b1de75b1de75b1de75b1de75b1de75b\n",
    # A Pi has no clock, so the saves often seem to be from the future.
    "etc/e2fsck.conf": "[options]\nbroken_system_clock = true\n",
    "etc/systemd/journald.conf": "[Journal]\nStorage=volatile\nRuntimeMaxUse=4M\nAudit=\n",
    f"{program.HOME}/venv/pyvenv.cfg": "home = /usr/bin\ninclude-system-site-packages = true\n",
}
_LINKS = {
    "/var/run": "../run",
    installer.CONFIG: f"/run/{memory_card.CONFIG}",
    f"{program.HOME}/venv/bin/python": "/usr/bin/python3",
    "/etc/systemd/system/default.target": "/usr/lib/systemd/system/multi-user.target",
}


def lay_out(root: Path, system: Path) -> None:
    shutil.copytree(system, root, symlinks=True)
    units = root / "usr/lib/systemd/system"
    unused = {path for pattern in _UNUSED for path in root.glob(pattern)}
    unused |= {path for path in units.iterdir() if not any(map(path.match, _KEPT_UNITS))}
    unused |= {path for path in root.glob("usr/share/doc/*/*") if path.name != "copyright"}
    with contextlib.redirect_stdout(io.StringIO()):
        target = Target(root, dry_run=False)
        for path in sorted(unused):
            target.remove(str(path.relative_to(root)))
        add_the_game(target)


def add_the_game(target: Target) -> None:
    program.copy(target)
    installer.add_units(target)
    installer.add_links(target)
    shutil.copytree(_FILES / "units", target.path("/etc/systemd/system"), dirs_exist_ok=True)
    for name, content in _SETTINGS.items():
        target.write(name, content.encode(), backup=False)
    for name, to in _LINKS.items():
        target.link(name, to)
    for folder in (installer.DATA, "/boot/firmware"):
        target.path(folder).mkdir(parents=True, exist_ok=True)


def add_libraries(root: Path, tools: Path) -> None:
    """`tools` becomes a venv for this computer, with pip and Cython."""
    if not (tools / "bin/cython").exists():
        host.run(sys.executable, "-m", "venv", tools)
        host.run(tools / "bin/python", "-m", "pip", "install", "--upgrade", *program.CYTHON)
    python = _python(root)
    libraries = root / program.HOME[1:] / "venv/lib" / python / "site-packages"
    platforms = (f"--platform=manylinux{each}_aarch64" for each in ("2014", "_2_28", "_2_34"))
    host.run(
        *(tools / "bin/python", "-m", "pip", "install", "--only-binary=:all:", "--no-compile"),
        *(*platforms, f"--python-version={python.removeprefix('python')}"),
        *("--target", libraries),
        *program.PIP,
    )
    # colorzero asks for setuptools, which nothing here imports, and whose hook slows each start.
    for path in [*libraries.glob("setuptools*"), libraries / "_distutils_hack", libraries / "bin"]:
        shutil.rmtree(path, ignore_errors=True)
    (libraries / "distutils-precedence.pth").unlink(missing_ok=True)


def compile_the_coach(root: Path, parts: Path, tools: Path) -> None:
    home, python = root / program.HOME[1:], _python(root)
    compiler = shlex.join([host.COMPILER, f"--sysroot={parts}"])
    tag = python.removeprefix("python").replace(".", "")
    settings = {
        "CC": compiler,
        "LDSHARED": f"{compiler} -shared -s",
        # The handheld's headers come before this computer's.
        "CFLAGS": shlex.join(["-DNDEBUG", "-fwrapv", f"-I{parts}/usr/include/{python}"]),
        "SETUPTOOLS_EXT_SUFFIX": f".cpython-{tag}-aarch64-linux-gnu.so",
        "PYTHONDONTWRITEBYTECODE": "1",
    }
    host.run(tools / "bin/python", "-m", "spider_device.coach.build", cwd=home, env=settings)
    # It fails unless the handheld's Python can load what was made.
    _emulate(root, "-B", "-m", "spider_device.coach.form", cwd=home)


def add_bytecode(root: Path) -> None:
    """The handheld can't write it. Times of files don't count, since the image has its own."""
    folders = (root / "usr/lib" / _python(root), root / program.HOME[1:])
    options = ("-q", "-f", "--invalidation-mode=unchecked-hash", "-s", root, "-p", "/")
    # One process for each core: an emulated Python can't start another.
    files = sorted(str(path) for folder in folders for path in folder.rglob("*.py"))
    cores = os.cpu_count() or 1
    with ThreadPoolExecutor(cores) as pool:
        shares = ("\n".join(files[core::cores]) for core in range(cores))
        list(
            pool.map(
                lambda x: _emulate(root, "-B", "-m", "compileall", *options, "-i", "-", feed=x),
                shares,
            )
        )


def _python(root: Path) -> str:
    """Such as python3.13."""
    return (root / "usr/bin/python3").readlink().name


def _emulate(root: Path, *arguments: object, cwd: Path | None = None, feed: str = "") -> None:
    """The handheld's Python, on this computer."""
    python, settings = root / "usr/bin" / _python(root), {"PYTHONHOME": f"{root}/usr"}
    emulator = host.find(*host.EMULATOR)
    host.run(emulator, "-L", root, python, "-S", *arguments, cwd=cwd, env=settings, feed=feed)
