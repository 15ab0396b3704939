"""What the build asks of Cython and the compiler, and what it leaves. Both are stand-ins here."""

import shutil
import sys
import sysconfig
from pathlib import Path
from types import SimpleNamespace

import pytest

from spider_device.coach import build, core

SUFFIX = sysconfig.get_config_var("EXT_SUFFIX")
MODULES = {"beam", "costs", "hunt", "judge", "lines", "loose", "parts", "piles", "walk"}
MODULES.add("_cython_shared")


class Compiler:
    """Stands for Cython, setuptools and its command. A module is "compiled" to its own source."""

    fails, is_finalized, runs = False, False, 0

    def cythonize(self, extensions, *, include_path, compiler_directives, **options):
        self.directives, self.shared = compiler_directives, options["shared_utility_qualified_name"]
        (folder,) = include_path
        self.given = {path.name for path in Path(folder, *core.__name__.split(".")).iterdir()}
        return extensions

    def distribution(self, settings):
        self.extensions = settings["ext_modules"]
        return SimpleNamespace(get_command_obj={"build_ext": self}.get)

    def ensure_finalized(self):
        self.is_finalized = True

    def run(self):
        self.runs += 1
        assert self.is_finalized
        # On another disk, the results could not be renamed into place.
        assert Path.cwd().parent == core.COMPILED_FOLDER.parent
        Path(self.build_temp).mkdir()
        for name, (source,), _ in self.extensions:
            made = Path(self.build_lib, name.replace(".", "/") + SUFFIX)
            made.parent.mkdir(parents=True, exist_ok=True)
            made.write_bytes(Path(source).read_bytes() if source.endswith(".py") else b"")
            if self.fails:
                raise OSError("no room")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A copy of the core, with what an older source was compiled to, and a Mac's side file."""
    copy, ignored = tmp_path / "core", shutil.ignore_patterns("compiled-*", "__pycache__")
    shutil.copytree(core.COMPILED_FOLDER.parent, copy, ignore=ignored)
    (copy / "compiled-old").mkdir()
    (copy / "._beam.pxd").touch()
    monkeypatch.setattr(core, "COMPILED_FOLDER", copy / "compiled-new")
    return copy


@pytest.fixture
def compiler(folder, monkeypatch):
    compiler = Compiler()
    setuptools = SimpleNamespace(
        Distribution=compiler.distribution,
        Extension=lambda name, sources, extra_compile_args: (name, sources, extra_compile_args),
    )
    monkeypatch.setitem(sys.modules, "Cython.Build", compiler)
    monkeypatch.setitem(sys.modules, "setuptools", setuptools)
    return compiler


def compiled_in(folder):
    return [path.name for path in folder.glob("compiled-*")]


def test_every_module_with_types_is_compiled_once_and_replaces_the_old(compiler, folder):
    build.build()
    build.build()
    made = {path.name.removesuffix(SUFFIX): path for path in core.COMPILED_FOLDER.iterdir()}
    assert (compiler.runs, compiled_in(folder), set(made)) == (1, ["compiled-new"], MODULES)
    assert made["parts"].read_bytes() == (folder / "parts_packed.py").read_bytes()
    assert made["beam"].read_bytes() == (folder / "beam.py").read_bytes()
    assert {"__init__.py", "beam.pxd", "parts.pxd"} <= compiler.given
    assert compiler.shared == f"{core.__name__}._cython_shared"


def test_a_build_that_fails_leaves_nothing_and_takes_nothing(compiler, folder):
    compiler.fails = True
    with pytest.raises(OSError, match="no room"):
        build.build()
    assert compiled_in(folder) == ["compiled-old"]


def test_the_compiled_core_checks_what_the_plain_one_does(compiler):
    build.build()
    assert compiler.directives["nonecheck"]
    assert compiler.directives.get("boundscheck", True)
    assert compiler.directives["annotation_typing"] is False


@pytest.mark.parametrize(
    ("system", "machine", "at_once"),
    [
        ("linux", "armv6l", 1),
        ("linux", "aarch64", 1),
        ("linux", "x86_64", 8),
        ("win32", "AMD64", 1),
    ],
)
def test_a_pi_and_windows_run_one_compiler_at_a_time(
    compiler, monkeypatch, system, machine, at_once
):
    monkeypatch.setattr(build, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(build.platform, "machine", lambda: machine)
    monkeypatch.setattr(build.os, "cpu_count", lambda: 8)
    build.build()
    assert compiler.parallel == at_once


@pytest.mark.parametrize(
    ("system", "shared", "others"),
    [("linux", ["-O0", "-g0", "-w"], ["-O3", "-g0", "-w"]), ("win32", [], [])],
)
def test_only_the_searches_are_optimised(compiler, monkeypatch, system, shared, others):
    monkeypatch.setattr(build, "sys", SimpleNamespace(platform=system))
    build.build()
    flags = {name: flags for name, _, flags in compiler.extensions}
    assert flags.pop(compiler.shared) == shared
    assert list(flags.values()) == [others] * (len(MODULES) - 1)
