"""Running tests on a copy of the project, each run in a fork of this process."""

import os
import pickle
import resource
import signal
import sys
import threading
import time
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

import coverage
import pytest

# Every fork starts with these imported.
import hypothesis.strategies  # noqa: F401  # isort: skip
import PIL.ImageDraw  # isort: skip

_MOST_MEMORY = 2 * 1024**3
# Coverage's name for what runs outside any test.
_IMPORTING = ""
_IMPORT_SECONDS = 2
_BLIND_TESTS = ("tests/player", "tests/storage", "tests/ui/test_timeline.py")


class Ending(Enum):
    """How a run of tests ended."""

    PASSED = auto()
    FAILED = auto()
    HUNG = auto()


class Baseline(NamedTuple):
    """What the tests do on the code as it is."""

    # The processor time of each test.
    seconds: dict[str, float]
    # The tests that run each line, by file and line number.
    runners: dict[str, dict[int, list[str]]]

    def tests_for(self, mutant, within):
        """The tests in these files or folders that can notice a mutant, the likeliest first."""
        of_file = self.runners.get(str(mutant.path), {})
        tests = nearest = {test for line in mutant.lines for test in of_file.get(line, ())}
        if _IMPORTING in tests:
            # Any test may use a constant.
            tests, nearest = set(self.seconds), set().union(*of_file.values())
        tests = sorted((test for test in tests if test.startswith(within)), key=self.seconds.get)
        # One case of each test function comes before the rest of them.
        quickest = {test.partition("[")[0]: test for test in reversed(tests)}.values()
        return sorted(tests, key=lambda test: (test not in nearest, test not in quickest))


def measure(copy, files, tests):
    """The baseline, or None if a test fails."""
    result = copy / "baseline.pickle"
    if _in_a_fork(copy, partial(_measure, files, tests, result)) is not Ending.PASSED:
        return None
    return Baseline(*pickle.loads(result.read_bytes()))


def try_mutant(copy, mutant, tests, baseline):
    """Run these tests with the mutant in the copy, and give their `Ending`."""
    file = copy / mutant.path
    original = file.rename(file.with_suffix(".original"))
    file.write_text(mutant.source(), "utf-8")
    try:
        return _in_a_fork(copy, partial(_try, tests, baseline.seconds))
    finally:
        original.replace(file)


class _Measuring:
    """A pytest plugin that notes each test's time and lines."""

    def __init__(self, tracer):
        self.tracer, self.seconds = tracer, {}

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        self.tracer.switch_context(item.nodeid)
        began = _processor_time()
        result = yield
        self.seconds[item.nodeid] = _processor_time() - began
        return result


class _Trying:
    """A pytest plugin that runs these tests in this order, and exits at the first failure."""

    def __init__(self, tests, seconds):
        self.tests, self.seconds = tests, seconds

    def pytest_collection_modifyitems(self, items):
        # A mutant may have renamed a test, by changing one of its parameters.
        order = {test: index for index, test in enumerate(self.tests)}
        wanted = [item for item in items if item.nodeid in order or item.nodeid not in self.seconds]
        items[:] = sorted(wanted, key=lambda item: order.get(item.nodeid, len(order)))

    def pytest_runtest_logstart(self, nodeid):
        _die_if_slower_than(self.seconds.get(nodeid, 0))

    def pytest_runtest_makereport(self, call):
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            os._exit(1)


class _Unpainted:
    """A pytest plugin that halves the time of tests that press buttons and look at no pixels."""

    @pytest.fixture(autouse=True)
    def blank_frames(self, request, monkeypatch):
        if request.node.nodeid.startswith(_BLIND_TESTS):
            blank = PIL.Image.new("P", (1, 1))
            monkeypatch.setattr("spider_device.render.renderer.Renderer.draw", lambda *_: blank)


def _measure(files, tests, result):
    # The baseline leaves bytecode for the other runs.
    sys.dont_write_bytecode = False
    tracer = coverage.Coverage(data_file=None, include=list(map(str, files)), config_file=False)
    tracer.set_option("run:relative_files", True)
    plugin = _Measuring(tracer)
    with tracer.collect():
        passed = _pytest(tests, plugin)
    data = tracer.get_data()
    runners = {file: data.contexts_by_lineno(file) for file in data.measured_files()}
    result.write_bytes(pickle.dumps((plugin.seconds, runners)))
    return passed


def _try(tests, seconds):
    # Bytecode is told apart by its source's size and second, which two mutants can share.
    sys.dont_write_bytecode = True
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), sys.stdout.fileno())
        os.dup2(nowhere.fileno(), sys.stderr.fileno())
    _die_if_slower_than(_IMPORT_SECONDS)
    files = dict.fromkeys(test.partition("::")[0] for test in tests)
    return _pytest(["--tb=no", *files], _Trying(tests, seconds))


def _pytest(arguments, plugin):
    options = ["-qx", "--override-ini=addopts=", "--basetemp=../tmp", "--disable-plugin-autoload"]
    without = ["-pno:cacheprovider", "-pno:threadexception", "-pno:unraisableexception"]
    return (
        pytest.main([*options, *without, *arguments], [plugin, _Unpainted()]) == pytest.ExitCode.OK
    )


def _processor_time():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def _die_if_slower_than(usual_seconds):
    """A loop is stopped by its processor time. A wait gets long, since the machine may be busy."""
    signal.setitimer(signal.ITIMER_PROF, 2 + 3 * usual_seconds)
    signal.setitimer(signal.ITIMER_REAL, 15 + 30 * usual_seconds)


def _in_a_fork(copy, action):
    """The `Ending` of an action that runs tests, and says whether they passed."""
    sys.stdout.flush()
    child = os.fork()
    if child == 0:
        succeeded = False
        try:
            _move_into(copy)
            succeeded = action()
        except Exception:
            sys.excepthook(*sys.exc_info())
        finally:
            sys.stdout.flush()
            os._exit(0 if succeeded else 1)
    try:
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    finally:
        # The tests may have left processes of their own.
        with suppress(ProcessLookupError):
            os.killpg(child, signal.SIGKILL)
    if -status in (signal.SIGPROF, signal.SIGALRM):
        return Ending.HUNG
    return Ending.PASSED if status == 0 else Ending.FAILED


def _move_into(copy):
    """Make this fork a process group that imports from the copy, and prints to standard error."""
    os.setpgid(0, 0)
    os.chdir(copy)
    sys.path.insert(0, str(copy))
    for name in [name for name in sys.modules if name.partition(".")[0] == "tests"]:
        del sys.modules[name]
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    # It refuses what is no open file, as fsync does, but waits for no disk.
    os.fsync = os.fstat
    # Whoever waits for a thread that has died would hang.
    threading.excepthook = lambda _: os._exit(1)
