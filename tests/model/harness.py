"""What happens around every step: the kills, and the comparison of the app with the model."""

import tempfile
from collections import Counter
from contextlib import ExitStack
from copy import copy
from functools import wraps
from pathlib import Path

from hypothesis import reject
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from tests.model import facts
from tests.model.disk import Disk
from tests.model.driver import Driver

# The moments at which a step is killed, counted in changes to the disk, round and round. A second
# moment kills the start that follows. Most steps are left alone.
_MOMENTS = range(20)
_KILLS = [()] * 240 + [(first,) for first in _MOMENTS] + [(first, 1) for first in _MOMENTS[1::3]]


def step(**strategies):
    """A rule that does the same in the app and in the model, and that a kill may cut short."""

    def decorate(action):
        @wraps(action)
        def run(self, kills=(), **arguments):
            self.take_step(lambda: action(self, **arguments), kills)
            self.counts[f"step: {action.__name__}"] += 1

        return rule(kills=st.sampled_from(_KILLS), **strategies)(run)

    return decorate


class Harness(RuleBasedStateMachine):
    """The app and the model, side by side in a new folder."""

    # The two are compared after so many steps, and after each kill.
    look_every = 1

    def __init__(self, counts=None):
        """`counts` is told what really happens."""
        super().__init__()
        self.counts = Counter() if counts is None else counts
        self._stack = ExitStack()
        folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory()))
        self.disk = Disk(folder, self._stack)
        self.driver = Driver(folder, self._stack)
        self.model = self.seen = self.expected = None
        # The model's state before the present step, and at each of the step's saves.
        self._states = []
        self._steps_unseen = 0

    def teardown(self):
        self._stack.close()

    def take_step(self, action, kills):
        before = copy(self.model)
        self._states = [before]
        if kills:
            self.disk.record()
        action()
        self.driver.to_table()
        self.driver.present()
        self.note_save()
        if kills:
            self._kill(kills)
        else:
            self.look_if_due()
        self._count_news(before)

    def note_save(self):
        """A kill may leave the app as the model is now."""
        self._states.append(copy(self.model))

    def look_if_due(self):
        self._steps_unseen += 1
        if self._steps_unseen == self.look_every:
            self.look()

    def look(self):
        """Gathers the facts that the invariants compare."""
        self._steps_unseen = 0
        self.counts["comparisons with the model"] += 1
        self.seen = facts.seen(self.driver, self.model.today)
        self.expected = facts.expected(self.model)

    def _kill(self, moments):
        """Goes back to a moment of the step's saves, and starts the app on what was on the disk."""
        cut_short = [self._start_from(moment) for moment in moments]
        self.disk.stop()
        for state in (*self._states, self.model):
            state.note_day()
        self.look()
        self.counts["kills"] += len(moments)
        self.counts["kills before a save was done"] += sum(cut_short)
        if not cut_short[0]:
            return
        wrong = [self.disagreements(facts.expected(state)) for state in self._states]
        matches = [state for state, found in zip(self._states, wrong, strict=True) if not found]
        assert matches, f"a kill left the state neither as before the step nor as after: {wrong}"
        # Two states can differ only in marks that nothing shows yet. Then the run can't go on.
        if any(state != matches[0] for state in matches):
            self.counts["runs ended by a kill whose outcome can't be told"] += 1
            reject()
        self.counts["kills that lost the step"] += matches[0] != self.model
        self.model, self.expected = matches[0], facts.expected(matches[0])

    def _start_from(self, moment):
        """True if the disk had more changes to come at that moment."""
        copies = self.disk.stop()
        left = copies[moment % len(copies)]
        self.driver.close()
        self.disk.put_back(left)
        self.disk.record()
        self.driver.start()
        self.driver.to_table()
        return left is not copies[-1]

    def _count_news(self, before):
        model, counts = self.model, self.counts
        if len(model.results) > len(before.results):
            counts[f"games {model.results[0].word}"] += 1
        counts["days won"] += len(model.won_deals - before.won_deals)
        sizes = {
            "most games counted": len(model.results),
            "most games aside": len(model.aside),
            "most games aside with no move": sum(not game.moved for game in model.aside),
            "most days in a row": model.streak,
        }
        for name, size in sizes.items():
            counts[name] = max(counts[name], size)

    def disagreements(self, expected, names=facts.Facts._fields):
        """In words, one for each of these facts that the app shows otherwise."""
        pairs = ((name, getattr(self.seen, name), getattr(expected, name)) for name in names)
        return [_in_words(name, app, model) for name, app, model in pairs if app != model]

    def _check(self, *names):
        wrong = self.disagreements(self.expected, names)
        assert not wrong, "\n".join(wrong)

    @invariant()
    def screens_agree(self):
        self._check("game", "aside", "calendar")

    @invariant()
    def statistics_agree(self):
        self._check("tallies", "recent")

    @invariant()
    def days_agree(self):
        self._check("days")

    @invariant()
    def history_agrees(self):
        self._check("history")


def _in_words(name, app, model):
    """Of two dicts, only the parts that differ."""
    if isinstance(app, dict) and isinstance(model, dict):
        keys = [key for key in app | model if app.get(key) != model.get(key)]
        return "\n".join(_in_words(f"{name}.{key}", app.get(key), model.get(key)) for key in keys)
    return f"{name}: the app has {app}, and the model {model}"
