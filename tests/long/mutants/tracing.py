"""Finds out which tests run which statements, and keeps that as a note for each file of tests."""

import functools
import hashlib
import os
import pickle
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import coverage
import pytest

from tests.long.mutants.forks import in_a_fork, processor_time, run_pytest
from tests.long.mutants.statements import NO_FUNCTION

# Coverage's name for what runs outside any test.
_IMPORTING = ""
# Each switch of context is slow, so a cache's later misses count only for the test that has them.
_MISSES_TRACED = 60
_OUR_MODULES = ("spider_device", "tests.rigs")


class Note(NamedTuple):
    """What one file of tests does on the code as it is."""

    # The processor time of each test that passed.
    seconds: dict[str, float]
    failed: set[str]
    # The tests that start Python again, where no line is traced.
    spawning: set[str]
    # The tests that run each statement, by file, function and the statement's first line.
    # Every file is there. A file or a function that no test ran is empty.
    runners: dict[str, dict[str, dict[str, frozenset[str]]]]


def note_on(copy, test_file, statements, folder, fresh):
    """Return the `Note` on a file of tests, or None if it can't be run.

    A note in `folder` on a file with this text is used again, unless `fresh` is set or a test
    failed in it, which may since have been mended.
    """
    digest = hashlib.sha256(bytes(test_file) + (copy / test_file).read_bytes()).hexdigest()
    kept = folder / f"{test_file.stem}-{digest[:12]}.pickle"
    if not fresh and (note := _read(kept)) and not note.failed:
        return note
    kept.unlink(missing_ok=True)
    in_a_fork(copy, functools.partial(_trace, test_file, statements, kept))
    return _read(kept)


def _read(kept):
    return Note(*pickle.loads(kept.read_bytes())) if kept.exists() else None


class _Tracing:
    """A pytest plugin that notes each test's time, and names coverage's context after it.

    A cached function gets a context of its own, and its lines count for every test that calls it.
    """

    def __init__(self, tracer):
        self.tracer, self.context = tracer, _IMPORTING
        self.seconds, self.failed, self.spawning = {}, set(), set()
        self.callers = defaultdict(set)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        self._switch_to(item.nodeid)
        began = processor_time()
        result = yield
        self.seconds[item.nodeid] = processor_time() - began
        return result

    def pytest_runtest_logreport(self, report):
        if report.failed:
            self.failed.add(report.nodeid)

    pytest_collectreport = pytest_runtest_logreport

    def audit(self, event, arguments):
        if event == "subprocess.Popen" and "python" in str(arguments[0]):
            self.spawning.add(self.context)

    def tests_behind(self, context, seen=()):
        """Return the tests that a context stands for: itself, or the callers of a cache."""
        if context not in self.callers:
            return {context}
        callers = self.callers[context].difference(seen)
        return set().union(*(self.tests_behind(each, (*seen, context)) for each in callers))

    def watch_caches(self):
        """Replace `functools.lru_cache`, on which `functools.cache` is built."""
        real = functools.lru_cache

        def lru_cache(maxsize=128, typed=False):
            if callable(maxsize):
                return lru_cache()(maxsize)
            return lambda function: self._watched(function, real(maxsize, typed))

        functools.lru_cache = lru_cache

    def _watched(self, function, cache):
        if not str(getattr(function, "__module__", "")).startswith(_OUR_MODULES):
            return cache(function)
        name = f"{function.__module__}.{function.__qualname__}"

        @cache
        def miss(*arguments, **options):
            if miss.cache_info().misses > _MISSES_TRACED:
                return function(*arguments, **options)
            before = self._switch_to(name)
            try:
                return function(*arguments, **options)
            finally:
                self._switch_to(before)

        @functools.wraps(function)
        def call(*arguments, **options):
            self.callers[name].add(self.context)
            return miss(*arguments, **options)

        call.cache_clear, call.cache_info = miss.cache_clear, miss.cache_info
        return call

    def _switch_to(self, context):
        before, self.context = self.context, context
        self.tracer.switch_context(context)
        return before


def _trace(test_file, statements, kept):
    tracer = coverage.Coverage(data_file=None, include=list(statements), config_file=False)
    tracer.set_option("run:relative_files", True)
    plugin = _Tracing(tracer)
    plugin.watch_caches()
    sys.addaudithook(plugin.audit)
    with tracer.collect():
        run_pytest([str(test_file)], plugin)
    if not plugin.seconds and plugin.failed:
        return False
    passed = {test: time for test, time in plugin.seconds.items() if test not in plugin.failed}
    data, tests_behind = tracer.get_data(), functools.cache(plugin.tests_behind)
    runners = {
        file: _runners(by_line, data.contexts_by_lineno(file), tests_behind, passed)
        for file, by_line in statements.items()
    }
    note = Note(passed, plugin.failed, plugin.spawning & set(passed), runners)
    whole = Path(f"{kept}.{os.getpid()}")
    whole.write_bytes(pickle.dumps(tuple(note)))
    whole.replace(kept)
    return True


def _runners(statements, contexts, tests_behind, passed):
    """Return the tests that run each statement of one file, by function and first line."""
    found = defaultdict(lambda: defaultdict(set))
    for line, statement in statements.items():
        if statement.function != NO_FUNCTION:
            tests = map(tests_behind, contexts.get(line, ()))
            found[statement.function][statement.first_line].update(*tests)
    of_file = set().union(*(tests for lines in found.values() for tests in lines.values()))
    if not of_file:
        return {}
    # Equal sets are shared, to keep the note small.
    shared = functools.cache(lambda tests: tests.intersection(passed))
    return {
        function: {
            # What ran during an import has made a constant, which any of the file's tests may use.
            line: shared(frozenset(of_file if _IMPORTING in tests else tests))
            for line, tests in lines.items()
            if any(lines.values())
        }
        for function, lines in found.items()
    }
