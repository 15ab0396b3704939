"""The installed program under /opt: its libraries, its own files and its compiled coach."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from spider_device.files import is_hidden, shipped
from spider_device.system import libraries
from spider_device.system.target import EXECUTABLE, Target

HOME = "/opt/spider-device"
LAUNCHER = f"{HOME}/spider-device"
VENV = f"{HOME}/venv"
PYTHON = f"{VENV}/bin/python"
_PACKAGE = f"{HOME}/spider_device"

APT = ("python3-venv", *libraries.DEBIAN_PACKAGES.values())
# What compiling the coach needs from apt.
_COMPILER = ("gcc", "libc6-dev", "python3-dev")

# Wheels only, or pip may pick a source that needs a compiler.
_PIP_INSTALL = (PYTHON, "-m", "pip", "install", "--quiet", "--only-binary", ":all:")
# With -P, a clone in the working folder can't stand in for the installed program.
_RUN_MODULE = ("env", f"PYTHONPATH={HOME}", PYTHON, "-P", "-m")
_HAS_ITS_OWN_PIP = "import pip, sys; sys.exit(sys.prefix not in pip.__file__)"
_BE_ONLINE = "if that is about the network, check that the Pi is online"
_COMPILED_SUFFIXES = (".pyc", ".so", ".pyd")
_LAUNCHER_SCRIPT = f"""#!{PYTHON}
import sys

from spider_device.cli import main

sys.exit(main())
"""


def install_libraries(target: Target) -> None:
    """Install Debian's packages, and a venv that has the rest."""
    _apt_install(target, APT, cure=_BE_ONLINE)
    # An upgrade of the system's Python leaves the old venv without its pip.
    if not target.succeeds(PYTHON, "-c", _HAS_ITS_OWN_PIP):
        make_venv = ("/usr/bin/python3", "-m", "venv", "--clear", "--system-site-packages", VENV)
        target.run(*make_venv, cure="check that the disk has room")
    target.run(*_PIP_INSTALL, *libraries.for_playing(), cure=_BE_ONLINE)


def copy(target: Target) -> None:
    """Copy this very program to the target, with a launcher and its bytecode."""
    wanted = _our_sources()
    installed = target.path(_PACKAGE)
    if _sources_in(installed) != wanted and target.announce("copy the program to", installed):
        _replace_folder(installed, wanted)
    target.write(LAUNCHER, _LAUNCHER_SCRIPT.encode(), EXECUTABLE, backup=False)
    # The service can't write here, and would compile everything at every start.
    target.run(PYTHON, "-m", "compileall", "-q", _PACKAGE)


def compile_coach(target: Target) -> list[str]:
    """Compile the coach, unless that is done already, and return any warning.

    Any step may fail, and the coach then runs as plain Python.
    """
    if _coach_is_compiled(target):
        return []
    print("compiling the coach, which takes some minutes on a Pi", flush=True)
    _apt_install(target, _COMPILER)
    target.run(*_PIP_INSTALL, *libraries.for_compiling())
    target.run(*_RUN_MODULE, "spider_device.coach.build")
    was_tried = target.runs_commands and not target.dry_run
    if was_tried and not _coach_is_compiled(target):
        return ["the coach could not be compiled, so hints will be weaker; see the messages above"]
    return []


def _coach_is_compiled(target: Target) -> bool:
    return target.succeeds(*_RUN_MODULE, "spider_device.coach.form")


def _apt_install(target: Target, packages: Sequence[str], cure: str = "") -> None:
    """Install Debian's packages, unless all are there. With no cure, that is allowed to fail."""
    if not all(target.succeeds("dpkg-query", "--listfiles", package) for package in packages):
        target.run("apt-get", "update", cure=cure)
        target.run("apt-get", "install", "--yes", "--no-install-recommends", *packages, cure=cure)


def _our_sources() -> dict[Path, bytes]:
    """Return the running program's files, laid out as in a wheel."""
    sources = _sources_in(Path(__file__).parent.parent)
    for folder in ("fonts", "systemd"):
        for name, content in _sources_in(shipped(folder)).items():
            sources[folder / name] = content
    sources[Path("pyproject.toml")] = shipped("pyproject.toml").read_bytes()
    return sources


def _sources_in(folder: Path) -> dict[Path, bytes]:
    """Read each file under a folder, less what is compiled, which is only for one machine."""
    return {
        path.relative_to(folder): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.suffix not in _COMPILED_SUFFIXES and not is_hidden(path)
    }


def _replace_folder(folder: Path, files: dict[Path, bytes]) -> None:
    """Make a folder hold just these files. The old one stays until they are all written."""
    fresh = folder.with_suffix(".new")
    shutil.rmtree(fresh, ignore_errors=True)
    for name, content in files.items():
        (fresh / name).parent.mkdir(parents=True, exist_ok=True)
        (fresh / name).write_bytes(content)
    shutil.rmtree(folder, ignore_errors=True)
    fresh.rename(folder)
