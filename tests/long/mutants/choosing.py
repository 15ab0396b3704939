"""Which tests can notice a mutant, and in what order to try them."""

import re
from collections import Counter

from tests.long.mutants.statements import NO_FUNCTION

# The modules whose work is done in the worker's process, where no line is traced.
_IN_THE_WORKER = ("serve.py", "jobs.py", "collector.py", "messages.py")
# About what pytest itself takes for a test.
_OVERHEAD_SECONDS = 0.02


class Suite:
    """The tests, as their notes describe them, and what this run has learnt of them."""

    def __init__(self, notes):
        self._notes = notes
        self.seconds = {test: time for note in notes for test, time in note.seconds.items()}
        self._spawning = set().union(*(note.spawning for note in notes))
        # The tests that have caught a mutant, each with the file that it was in.
        self._catches = set()

    def note_catch(self, test, mutant):
        self._catches.add((test, mutant.path))

    def tests_for(self, mutant, statement):
        """Return the tests that can notice a mutant of this statement, the best buys first."""
        file, package = str(mutant.path), mutant.path.parts[1]
        if statement.function == NO_FUNCTION:
            near = self._mentioning(statement.names, file)
            far = self._running(file) | self._mentioning(statement.names, "spider_device")
            far = far or self._running(str(mutant.path.parent))
        else:
            near = set().union(*(_runners(note, file, statement) for note in self._notes))
            far = set()
        # Nobody knows what a test runs in another process.
        own_spawning = {test for test in self._spawning if test.startswith(f"tests/{package}/")}
        far |= own_spawning if near else self._spawning
        if package == "coach" and mutant.path.name in _IN_THE_WORKER:
            near |= own_spawning

        def price(test):
            odds = 20 if (test, mutant.path) in self._catches else 1
            odds *= 5 if test in near else 1
            odds *= 5 if test.startswith(f"tests/{package}/") else 1
            odds *= 3 if mutant.path.stem in test else 1
            return (self.seconds[test] + _OVERHEAD_SECONDS) / odds

        # Each further case of one test function is less likely to tell anything new.
        cases, prices = Counter(), {}
        for test in sorted(sorted(near | far), key=price):
            function = test.partition("[")[0]
            cases[function] += 1
            prices[test] = price(test) * cases[function] ** 1.5
        return sorted(prices, key=prices.get)

    def _running(self, within):
        return set().union(*{tests for note in self._notes for _, tests in _lines(note, within)})

    def _mentioning(self, names, within):
        if not names:
            return set()
        mention = re.compile(rf"\b({'|'.join(names)})\b").search
        lines = (each for note in self._notes for each in _lines(note, within))
        return set().union(*{tests for line, tests in lines if tests and mention(line)})


def _lines(note, within):
    """Yield each statement in this file or folder, as its first line and the tests that run it."""
    for file, functions in note.runners.items():
        if file.startswith(within):
            for lines in functions.values():
                yield from lines.items()


def _runners(note, file, statement):
    """Return a note's tests that run a statement, or what is around it if it is newer than that."""
    if file not in note.runners:
        around = _lines(note, file.rpartition("/")[0])
    elif statement.function not in note.runners[file]:
        around = _lines(note, file)
    elif statement.first_line not in (lines := note.runners[file][statement.function]):
        around = lines.items()
    else:
        return lines[statement.first_line]
    return set().union(*{tests for _, tests in around})
