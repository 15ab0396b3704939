"""Which tests can notice a mutant, and in what order to try them."""

import re
from collections import Counter

from tests.long.mutants.statements import NO_FUNCTION

# About what pytest itself takes for a test.
_OVERHEAD_SECONDS = 0.02


class Suite:
    """The tests, as their notes describe them, and what this run has learnt of them."""

    def __init__(self, notes):
        self._notes = notes
        self.seconds = {test: time for note in notes for test, time in note.seconds.items()}
        self._spawning = set().union(*(note.spawning for note in notes))
        # The tests that have caught a mutant, each with its file, and again with its package.
        self._catches = set()

    def note_catch(self, test, mutant):
        self._catches |= {(test, mutant.path), (test, mutant.path.parts[1])}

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
        # No line is traced in another process, such as the worker's, so any line may run there.
        if not near:
            far |= self._spawning
        near |= {test for test in self._spawning if test.startswith(f"tests/{package}/")}

        def price(test):
            odds = 5 if (test, mutant.path) in self._catches else 1
            odds *= 4 if (test, package) in self._catches else 1
            odds *= 5 if test in near else 1
            odds *= 5 if test.startswith(f"tests/{package}/") else 1
            odds *= 3 if mutant.path.stem in test else 1
            return (self.seconds[test] + _OVERHEAD_SECONDS) / odds

        # Each further test of one function, or of one file, is less likely to tell anything new.
        taken, prices = Counter(), {}
        for test in sorted(sorted(near | far), key=price):
            function, test_file = test.partition("[")[0], test.partition("::")[0]
            taken.update((function, test_file))
            prices[test] = price(test) * taken[function] * taken[test_file] ** 0.5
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
