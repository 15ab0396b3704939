import gc
import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

# The tests already run side by side, and numpy's own threads would fight them for the cores.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
sys.path.insert(0, str(Path(__file__).parent / "rigs/standins"))


@pytest.hookimpl(optionalhook=True)  # The mutants run without xdist.
def pytest_xdist_auto_num_workers():
    """One more than the cores, since some tests mostly wait for a process or a finger."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """All that the tests have imported stays, so the collector need not go through it again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test sees the data, the config or the locale of whoever runs it."""
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name.lower()))
    for name in ("LC_ALL", "LC_MESSAGES", "LANGUAGE", "NOTIFY_SOCKET", "RUNTIME_DIRECTORY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr("spider_device.cli.setup.SYSTEM_CONFIG", tmp_path / "etc" / "config.toml")


@pytest.fixture
def cli(capsys):
    """Runs a command in this process, and gives (status, output, messages)."""
    from spider_device.cli import main

    def run(*args):
        status = main([str(arg) for arg in args])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def refused(cli):
    """Runs a command that must be refused, and gives its one line."""

    def run(*args):
        status, out, err = cli(*args)
        assert (status, out, err.count("\n")) == (2, "", 1), err
        return err

    return run
